--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: albums; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA albums;


--
-- Name: intake; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA intake;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: _sqlx_migrations; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: albums; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.albums (
    workspace_key bigint NOT NULL,
    provider_key bigint NOT NULL,
    account_key bigint NOT NULL,
    chat_key bigint NOT NULL,
    sender_key bigint NOT NULL,
    provider_id_key bigint NOT NULL,
    sort_time bigint NOT NULL,
    arrival bigint NOT NULL,
    deadline bigint,
    state smallint NOT NULL,
    is_flagged smallint NOT NULL,
    has_pending_files smallint NOT NULL,
    has_ready_files smallint NOT NULL,
    has_failed_files smallint NOT NULL,
    has_unavailable_files smallint NOT NULL,
    timer_source text,
    id bytea NOT NULL,
    workspace text NOT NULL,
    record bytea NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='20000', vacuum_index_cleanup='on');


--
-- Name: conversations; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.conversations (
    provider_key bigint NOT NULL,
    account_key bigint NOT NULL,
    chat_key bigint NOT NULL,
    sort_time bigint NOT NULL,
    arrival bigint NOT NULL,
    messages bigint NOT NULL,
    heard_at bigint NOT NULL,
    id bytea NOT NULL,
    workspace text NOT NULL
);


--
-- Name: decisions; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.decisions (
    ordinal bigint NOT NULL,
    id bytea NOT NULL,
    workspace text NOT NULL,
    album_id bytea,
    record bytea NOT NULL
);


--
-- Name: feed; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.feed (
    "position" bigint NOT NULL,
    chat_key bigint NOT NULL,
    workspace text NOT NULL,
    record bytea NOT NULL,
    added_at bigint DEFAULT 0 NOT NULL
);


--
-- Name: history; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.history (
    id integer NOT NULL,
    forgotten_through bigint NOT NULL,
    restored_at bigint,
    home text,
    server text
);


--
-- Name: includes; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.includes (
    pattern text NOT NULL,
    workspace text NOT NULL
);


--
-- Name: jobs; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.jobs (
    decision_id bytea NOT NULL,
    turn_id bytea NOT NULL,
    consumer text NOT NULL
);


--
-- Name: last_claims; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.last_claims (
    claimed_at bigint NOT NULL,
    workspace text NOT NULL,
    consumer text NOT NULL
);


--
-- Name: marks; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.marks (
    mark bigint NOT NULL
);


--
-- Name: messages; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.messages (
    workspace_key bigint NOT NULL,
    provider_key bigint NOT NULL,
    account_key bigint NOT NULL,
    chat_key bigint NOT NULL,
    thread_key bigint NOT NULL,
    sender_key bigint NOT NULL,
    provider_id_key bigint NOT NULL,
    sort_time bigint NOT NULL,
    arrival bigint NOT NULL,
    album_arrival bigint,
    size integer NOT NULL,
    why_no_job smallint NOT NULL,
    is_stand_in smallint NOT NULL,
    has_pending_files smallint NOT NULL,
    has_ready_files smallint NOT NULL,
    has_failed_files smallint NOT NULL,
    has_unavailable_files smallint NOT NULL,
    id bytea NOT NULL,
    workspace text NOT NULL,
    display_order bytea,
    record bytea NOT NULL
);


--
-- Name: names; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.names (
    provider_key bigint NOT NULL,
    account_key bigint NOT NULL,
    chat_key bigint NOT NULL,
    sort_time bigint NOT NULL,
    messages bigint NOT NULL,
    id bytea NOT NULL,
    workspace text NOT NULL,
    words text NOT NULL,
    title bytea
);


--
-- Name: never_updated; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.never_updated (
    id integer NOT NULL
);


--
-- Name: pauses; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.pauses (
    ends_at bigint NOT NULL,
    asked_until bigint NOT NULL,
    conversation bytea NOT NULL,
    workspace text NOT NULL,
    consumer text NOT NULL
);


--
-- Name: people; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.people (
    address_key bigint NOT NULL,
    id bytea NOT NULL,
    workspace text NOT NULL,
    record bytea NOT NULL
);


--
-- Name: probes; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.probes (
    id integer NOT NULL,
    probed_at bigint NOT NULL
);


--
-- Name: purges; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.purges (
    id bigint NOT NULL,
    had_data bigint NOT NULL,
    not_before bigint NOT NULL,
    workspace text NOT NULL
);


--
-- Name: reply_counts; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.reply_counts (
    ends_at bigint NOT NULL,
    replies bigint NOT NULL,
    thread bytea NOT NULL,
    workspace text NOT NULL
);


--
-- Name: restores; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.restores (
    id integer NOT NULL,
    noticed_at bigint NOT NULL,
    complete_until bigint,
    is_accepted bigint NOT NULL
);


--
-- Name: reviews; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.reviews (
    provider_key bigint NOT NULL,
    account_key bigint NOT NULL,
    chat_key bigint NOT NULL,
    created_at bigint NOT NULL,
    resolved_at bigint,
    resolved integer NOT NULL,
    cause integer NOT NULL,
    id bytea NOT NULL,
    subject bytea NOT NULL,
    workspace text NOT NULL,
    consumer text NOT NULL,
    record bytea NOT NULL
);


--
-- Name: scrubs; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.scrubs (
    id integer NOT NULL,
    requested bigint NOT NULL,
    done bigint NOT NULL
);


--
-- Name: settings_head; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.settings_head (
    id integer NOT NULL,
    head bigint NOT NULL
);


--
-- Name: shared_watermark; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.shared_watermark (
    id integer NOT NULL,
    record bytea
);


--
-- Name: source_watermarks; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.source_watermarks (
    workspace text NOT NULL,
    source text NOT NULL,
    record bytea NOT NULL
);


--
-- Name: stored_workspaces; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.stored_workspaces (
    version bigint NOT NULL,
    changed bigint NOT NULL,
    purged bigint DEFAULT 0 NOT NULL,
    purger bigint DEFAULT 0 NOT NULL,
    purger_until bigint DEFAULT 0 NOT NULL,
    name text NOT NULL,
    record bytea NOT NULL
);


--
-- Name: threads; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.threads (
    heard_at bigint NOT NULL,
    conversation bytea NOT NULL,
    id bytea NOT NULL,
    staff_time bigint DEFAULT 0 NOT NULL,
    staff_arrival bigint DEFAULT 0 NOT NULL
);


--
-- Name: tombstones; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.tombstones (
    id bytea NOT NULL,
    workspace text NOT NULL,
    decided bigint NOT NULL,
    expired_at bigint
);


--
-- Name: turns; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.turns (
    provider_key bigint NOT NULL,
    account_key bigint NOT NULL,
    chat_key bigint NOT NULL,
    arrival bigint NOT NULL,
    due_at bigint,
    place_in_thread bigint,
    mark_key bigint,
    echo_key bigint,
    state integer NOT NULL,
    jobs integer NOT NULL,
    id bytea NOT NULL,
    thread bytea NOT NULL,
    workspace text NOT NULL,
    consumer text NOT NULL,
    record bytea NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='20000', vacuum_index_cleanup='on');


--
-- Name: workspaces; Type: TABLE; Schema: albums; Owner: -
--

CREATE TABLE albums.workspaces (
    workspace text NOT NULL,
    latest_position bigint NOT NULL,
    pruned bigint NOT NULL,
    epoch bigint NOT NULL,
    position_lead bigint DEFAULT 0 NOT NULL
);


--
-- Name: _sqlx_migrations; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: addresses; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.addresses (
    id bytea NOT NULL,
    person_id bytea NOT NULL
);


--
-- Name: copies; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.copies (
    original_id bytea NOT NULL,
    holder_id bytea NOT NULL
);


--
-- Name: deliveries; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.deliveries (
    arrival bigint NOT NULL,
    held integer NOT NULL,
    id bytea NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL,
    record bytea NOT NULL,
    compressed_body bytea NOT NULL,
    received_at bigint
);


--
-- Name: downloads; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.downloads (
    id bytea NOT NULL,
    workspace text NOT NULL,
    queue bigint NOT NULL,
    due_at bigint NOT NULL,
    failures bigint NOT NULL,
    trace text NOT NULL,
    object text,
    upload_id text,
    chat bigint DEFAULT 0
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='20000', vacuum_index_cleanup='on');


--
-- Name: failed_replies; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.failed_replies (
    failed_at bigint NOT NULL,
    message_id bytea NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL
);


--
-- Name: failure_runs; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.failure_runs (
    first_at bigint NOT NULL,
    last_at bigint NOT NULL,
    messages bigint NOT NULL,
    last_message bytea NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL,
    work text NOT NULL,
    reason text NOT NULL
);


--
-- Name: forgotten_files; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.forgotten_files (
    id integer NOT NULL,
    named_through bigint NOT NULL
);


--
-- Name: forwards; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.forwards (
    delivery_id bytea NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL,
    chat bigint NOT NULL,
    arrival bigint NOT NULL,
    due_at bigint,
    failures bigint NOT NULL,
    last_error text,
    received_at bigint DEFAULT 0 NOT NULL,
    is_deleted integer DEFAULT 0 NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='20000', vacuum_index_cleanup='on');


--
-- Name: gaps; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.gaps (
    began_at bigint NOT NULL,
    ended_at bigint NOT NULL,
    due_at bigint,
    holder bigint,
    failures bigint DEFAULT 0 NOT NULL,
    obstacle integer NOT NULL,
    is_shown integer NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL
);


--
-- Name: gateway_accounts; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.gateway_accounts (
    id bytea NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL,
    given_name bytea NOT NULL,
    name bytea NOT NULL
);


--
-- Name: heartbeat; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.heartbeat (
    id integer NOT NULL,
    beat_at bigint NOT NULL
);


--
-- Name: history; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.history (
    id integer NOT NULL,
    forgotten_through bigint NOT NULL,
    restored_at bigint,
    home text,
    server text
);


--
-- Name: includes; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.includes (
    pattern text NOT NULL,
    workspace text NOT NULL
);


--
-- Name: last_deliveries; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.last_deliveries (
    received_at bigint NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL
);


--
-- Name: last_outbound; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.last_outbound (
    sent_at bigint NOT NULL,
    conversation bytea NOT NULL,
    workspace text NOT NULL
);


--
-- Name: marks; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.marks (
    mark bigint NOT NULL
);


--
-- Name: mentions; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.mentions (
    message_id bytea NOT NULL,
    delivery_id bytea NOT NULL,
    workspace text NOT NULL
);


--
-- Name: messages; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.messages (
    arrival bigint NOT NULL,
    provider_id_key bigint,
    album_id_key bigint,
    size integer NOT NULL,
    failed_files integer NOT NULL,
    id bytea NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL,
    record bytea,
    received_at bigint,
    has_expired integer DEFAULT 0 NOT NULL
);


--
-- Name: namesakes; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.namesakes (
    shared_id bytea NOT NULL,
    message_id bytea NOT NULL,
    party bytea NOT NULL
);


--
-- Name: never_updated; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.never_updated (
    id integer NOT NULL
);


--
-- Name: orphan_files; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.orphan_files (
    workspace text NOT NULL,
    due_at bigint NOT NULL,
    "position" bigint NOT NULL,
    object text NOT NULL,
    upload_id text,
    removals bigint
);


--
-- Name: outbox; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.outbox (
    "position" bigint NOT NULL,
    queued_time bigint NOT NULL,
    length integer NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL,
    changes bytea NOT NULL
);


--
-- Name: people; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.people (
    last_arrival bigint NOT NULL,
    changed_at bigint NOT NULL,
    id bytea NOT NULL,
    workspace text NOT NULL,
    record bytea NOT NULL
);


--
-- Name: polling_leases; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.polling_leases (
    workspace text NOT NULL,
    source text NOT NULL,
    holder bigint NOT NULL,
    held_until bigint NOT NULL
);


--
-- Name: probes; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.probes (
    id integer NOT NULL,
    probed_at bigint NOT NULL
);


--
-- Name: purges; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.purges (
    id bigint NOT NULL,
    had_data bigint NOT NULL,
    not_before bigint NOT NULL,
    workspace text NOT NULL
);


--
-- Name: refill_lease; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.refill_lease (
    id integer NOT NULL,
    holder bigint NOT NULL,
    held_until bigint NOT NULL
);


--
-- Name: refusals; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.refusals (
    refused_at bigint NOT NULL,
    message_id bytea NOT NULL,
    workspace text NOT NULL,
    cause bytea NOT NULL
);


--
-- Name: refused_credentials; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.refused_credentials (
    refused_at bigint NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL,
    message_id bytea
);


--
-- Name: refused_webhooks; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.refused_webhooks (
    refused_at bigint NOT NULL,
    in_a_row bigint NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL,
    cause text NOT NULL
);


--
-- Name: removed_dated_files; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.removed_dated_files (
    named_at bigint NOT NULL,
    object text NOT NULL
);


--
-- Name: removed_files; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.removed_files (
    object text NOT NULL
);


--
-- Name: reply_files; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.reply_files (
    stored_at bigint NOT NULL,
    check_at bigint NOT NULL,
    answered_id bytea NOT NULL,
    workspace text NOT NULL,
    lease_id text NOT NULL,
    consumer text NOT NULL,
    object text NOT NULL
);


--
-- Name: scrubs; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.scrubs (
    id integer NOT NULL,
    requested bigint NOT NULL,
    done bigint NOT NULL
);


--
-- Name: served_sources; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.served_sources (
    served_since bigint NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL
);


--
-- Name: settings_head; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.settings_head (
    id integer NOT NULL,
    head bigint NOT NULL
);


--
-- Name: source_accounts; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.source_accounts (
    account bigint NOT NULL,
    seen_at bigint NOT NULL,
    workspace text NOT NULL,
    source text NOT NULL
);


--
-- Name: sources; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.sources (
    workspace text NOT NULL,
    source text NOT NULL,
    relayed_through bigint NOT NULL,
    removals_sent_through bigint DEFAULT 0 NOT NULL
);


--
-- Name: stored_workspaces; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.stored_workspaces (
    version bigint NOT NULL,
    changed bigint NOT NULL,
    purged bigint DEFAULT 0 NOT NULL,
    purger bigint DEFAULT 0 NOT NULL,
    purger_until bigint DEFAULT 0 NOT NULL,
    name text NOT NULL,
    record bytea NOT NULL
);


--
-- Name: upgrades; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.upgrades (
    last_arrival bigint NOT NULL,
    last_time bigint DEFAULT 0 NOT NULL,
    read_through bigint NOT NULL,
    upgraded_at bigint,
    workspace text NOT NULL
);


--
-- Name: workspaces; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.workspaces (
    workspace text NOT NULL,
    latest_position bigint NOT NULL,
    deliveries_deleted_through bigint DEFAULT 0 NOT NULL,
    position_lead bigint DEFAULT 0 NOT NULL,
    expired_through bigint DEFAULT 0 NOT NULL,
    forgotten_through bigint DEFAULT 0 NOT NULL
);


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums._sqlx_migrations VALUES (1, 'initial', '2098-03-08 14:29:15.196998+00', true, '\xc0282fc49b9f9402a19be4b354d31200b0b853db96db250f12b693ef8d96c37689de8593d44daefa34390ba025f8d777', 156517917);
INSERT INTO albums._sqlx_migrations VALUES (2, 'format 2', '2098-03-08 14:29:15.354941+00', true, '\x6a78af12d05653ea0c17d2a3334a311d42da69e03829c940d4ed74c85ba84a978eaa9293058072ef37a5a47c7668a041', 118383556);
INSERT INTO albums._sqlx_migrations VALUES (3, 'format 3', '2098-03-08 14:29:15.475077+00', true, '\xf2fccb19f37cd8d5bfa8b4aea07a39487b4f0357fec0a4c23acd62592dad4e1f30d345bceae82eebab9864dda53677ca', 156615272);


--
-- Data for Name: albums; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.albums VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 5606589197613953821, 3811520515251037416, 4045127358491339, 4045127358491340, NULL, 3, 0, 0, 0, 0, 0, NULL, '\x22c38541a0578fb14ca6f819a4a99fa1', 'third', '\x28b52ffd2101a57504003407b0005022c38541a0578fb14ca6f819a4a99fa101a30068696e2d686f757365016473686f70026402646c617465036137041b000e5f059b462acc058928a106a600020119033e02a003a00480050009f50a020b982564de7303a9e4a595d8100c6767656e657269630e6843a10f1213462acb1408fcdd4c4dcb184b9641352c9e898f8724a100fbb10d822e36');
INSERT INTO albums.albums VALUES (-5222109881076770099, 6958797248404258816, 3292936204666069045, -2799341752566967582, -2799341752566967582, 8614885266670658398, 4045127363644546, 4045127363644549, 4045127393644546, 1, 0, 0, 0, 0, 0, 'third/evolution', '\x6c408c75b001c96e0a0413e20710539c', 'third', '\x28b52ffd2101d4850400f406ae00506c408c75b001c96e0a0413e20710539c01a3006965766f6c75016473686f7002723230026668656164657203041b000e5f059b94cc850595651506a60001011901d602a003a10201048005000781a4780040ecd2e13a6f58bc2ced01820294cc8503f509f40a000c0e1382140bfcadbc0321a836a31b296c0f9127209f490f38e90368744207a29bfbc81c');
INSERT INTO albums.albums VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 8453604346520762227, 7053045865715004923, 1798727371299749, 1798727371299751, NULL, 3, 1, 0, 1, 0, 0, NULL, '\x376f041efc7805deca38f4910b4291d9', 'acme', '\x28b52ffd2101aa4d0400b406b00050376f041efc7805deca38f4910b4291d96473686f7002640264646f6e650368637573746f6d657204eeda039ba7051feef906a6000301190c7402a1010303a102030483010203050009f50a020be4d090147a4f81df0def956aeeda054f50eeda15954710f513a51409fc20cf1b329b00a6d1d5672961f53f1e8a88c676ce2eaa1111af07');
INSERT INTO albums.albums VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 7883119121947249856, 3642908880476464906, 1798727373158208, 1798727373158212, NULL, 3, 0, 0, 0, 0, 1, NULL, '\x376f041e1bc8a513228cf3285816aa5e', 'acme', '\x28b52ffd2101899503009405ad0050376f041e1bc8a513228cf3285816aa5e6473686f7002640267686973746f7279036004eeda1ff744052041b206a60001011903e602a1030103a00480050008819a005b8976ac14f6d1fdf6b409f40a000c60134014b107fc001e858bae9f437c43549fcc766cf3e44575915097');
INSERT INTO albums.albums VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 3929776570866957456, 1798727373550842, 1798727373550843, NULL, 3, 0, 0, 1, 0, 0, NULL, '\x203d77349c36ff58252f5696c33a2076', 'acme', '\x28b52ffd2101a38d03003405af0050203d77349c36ff58252f5696c33a20760164343234320261370266706f6c6c656403613704eeda25f4fb0536df7406a600010119044d02a1010103a004802ffe3d640c5142e95538d5ab0c0efa0f13140afc80ecd527e31ef705c5e1313bbd52746b3da67e22aa09cd05ad89');
INSERT INTO albums.albums VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 1202553269360890154, 8453604346520762227, 1202553269360890154, 1798727374926684, 1798727374926686, 1798727434926684, 1, 0, 0, 0, 0, 1, 'acme/wa', '\xd82afb03828356bc31ee4d1fcbea0c63', 'acme', '\x28b52ffd2101c19504004407ae0050d82afb03828356bc31ee4d1fcbea0c636473686f70026a636f6c6c656374696e670368637573746f6d6572041b000663eeda3af35e053b209406a600010119041102a1030103a1020104810105000781a40050d82afb0323caa3e87dd84938c0ef9d525c023af35e03f509f40a00135c140afca9bc8380e60c2a8edd04b7961d4cf6ff1e28fd3c4a51458aae31');
INSERT INTO albums.albums VALUES (-4453206919829502022, -3815264095726338048, 3253122017415919553, -2674142887691091968, -2674142887691091968, 6204983716469077152, 1798727374950713, 1798727374950714, 1798727434950713, 1, 0, 0, 0, 0, 1, 'acme/line', '\xd554bfee20979bfed1169e20b66130c7', 'acme', '\x28b52ffd2101c1650400b406ae0050d554bfee20979bfed1169e20b66130c76555026a552d637573746f6d6572026573686f72740304eeda3b513a05ec2606a600010119039502a1030103a1020104810105000781a4075cac0709a22cbdfb87c738013902513a03f509f40a000c646c696e650e1339140bfcabbc036d832ab2de20b6d91941a51c34750f85a9b0ee1360b7ff6e5e0f');


--
-- Data for Name: conversations; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.conversations VALUES (-8164623290867449856, 3183472123270326470, 2636722697171661753, 4045127356311406, 4045127356311407, 2, 4045127356311406, '\xe6b38a31fbdff58e462636bde49213dc', 'other');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 3183472123270326470, -8060609175744582104, 4045127356892195, 4045127356892196, 1, 4045127356892195, '\x89a973287592273ce1c3b7216f235122', 'other');
INSERT INTO albums.conversations VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045127362956563, 4045127362956565, 8, 0, '\x22c38541d266187f4c92a79e8e3f98ee', 'third');
INSERT INTO albums.conversations VALUES (6958797248404258816, 3292936204666069045, -2799341752566967582, 4045127363644546, 4045127363644549, 1, 4045127363644546, '\x8b05783d62b0ef05b9dfde2057df050b', 'third');
INSERT INTO albums.conversations VALUES (5749513084197863424, -972173101348269535, -416486336649705122, 1772355601000000, 4045127364677172, 1, 4045127364677171, '\xbfb7512abcc60870e8ae35a29b24bd5f', 'fourth');
INSERT INTO albums.conversations VALUES (6958797248404258816, -972173101348269535, -3168870596266901815, 4045127366107986, 4045127366107989, 1, 4045127366107986, '\x0109110682ac77a2dc606b7dcb8b87b0', 'fourth');
INSERT INTO albums.conversations VALUES (6958797248404258816, -972173101348269535, -3611428374485574687, 4045127366701948, 4045127366701951, 1, 4045127366701948, '\x10d68b06694f599bed523cb32dd0d2a2', 'fourth');
INSERT INTO albums.conversations VALUES (6958797248404258816, 9031195499254496488, 438613050745233654, 4045127366897627, 4045127366897630, 1, 4045127366897627, '\x6ee13874d6ff9e0887e7c05368269668', 'fourth');
INSERT INTO albums.conversations VALUES (8883341473543094272, 474493762594999637, -1891343863465747779, 4045127367335404, 4045127367335405, 1, 4045127367335404, '\x93f36912c9df5b270fd4591ff350ef99', 'fourth');
INSERT INTO albums.conversations VALUES (-2531714981103271936, 4054541574312662116, 4788506259838219991, 1772355600000000, 1798554570241062, 1, 1798554570241061, '\xf5b8cda56eee3ada62a7e0306a24882b', 'acme');
INSERT INTO albums.conversations VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045127364000000, 4045127364720652, 5, 1798727370870183, '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -8210453592265616092, 1798727370917183, 1798727370917184, 1, 1798727370917183, '\xbebb051d910c0e7d70c57c041b52d159', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -8100757555913222519, 1798727372527255, 1798727372527256, 1, 1798727372527255, '\xb927caff0520b172d0184223c70aa979', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -8364113990130964624, 1798727372645847, 1798727372645848, 1, 1798727372645847, '\x054bd26605beec7ef866470a213b1d8e', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, 6197206012129562410, 1798727372923926, 1798727372923927, 1, 1798727372923926, '\x4f76f4c46417074b8c981f0953b1c1c9', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798727373205899, 1798727373205901, 7, 1798727371411280, '\x376f041ec9a16f35f1ad1d10463121f4', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -2767683042882566134, 1798727374720148, 1798727374720149, 1, 1798727374720148, '\x9662dae56bc29722c7945833267a57bc', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, 1202553269360890154, 1798727374934589, 1798727374934590, 2, 1798727374934589, '\xd82afb036a24fc444029ae3a96225dce', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -8578849400526709576, 1798727374941362, 1798727374941363, 1, 1798727374941362, '\xbff35c4ac44f9de918c28127b7d64f26', 'acme');
INSERT INTO albums.conversations VALUES (-3815264095726338048, 3253122017415919553, -2674142887691091968, 1772355600000000, 1798727374950714, 1, 1798727374950713, '\xd554bfee53c5436f9ab0f612c0bc0a3f', 'acme');
INSERT INTO albums.conversations VALUES (-2531714981103271936, 4054541574312662116, 4069787822331965034, 1798727374994620, 1798727374994621, 4, 1798727374994620, '\x203d7734f1270a445beb68a0246caf41', 'acme');


--
-- Data for Name: decisions; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.decisions VALUES (0, '\xe6b38a314f97952abdaffb473fa5cc2d', 'other', NULL, '\xa600020105028150e6b38a317daff935fab9166925fdf80a03800401051b000e5f059b24fdca');
INSERT INTO albums.decisions VALUES (0, '\xe6b38a31eaa6f107dcbf53aac9568af5', 'other', NULL, '\xa600020105028150e6b38a31fdc3ad79004064eead024e2503800401051b000e5f059b26a5b2');
INSERT INTO albums.decisions VALUES (0, '\x89a97328c9f90faf1d3a0c33a7a8c4d7', 'other', NULL, '\xa60002010502815089a973282c033703ae9a88970e1ca89703800401051b000e5f059b2e60df');
INSERT INTO albums.decisions VALUES (0, '\x22c38541c90c6d4934f060166b8e505a', 'third', NULL, '\xa60002010502815022c385417c29ddf1f94f8ff691fc28b603800401051b000e5f059b344be1');
INSERT INTO albums.decisions VALUES (0, '\x22c385417d77670d95d70f3a79b20448', 'third', NULL, '\xa60002010502815022c38541654a0fcccee2ce2c27d21e6603800401051b000e5f059b34ab1e');
INSERT INTO albums.decisions VALUES (0, '\x22c38541ce44c3960c22dcf5d2692681', 'third', NULL, '\xa60002010502815022c3854139ccc4e48ccbf51d151f8d2303800401051b000e5f059b3a1f5f');
INSERT INTO albums.decisions VALUES (0, '\x22c38541a1afb90e2e215beda8c6ac90', 'third', NULL, '\xa60002010502815022c38541c639a5eb3a8b4cf951f337ac03800401051b000e5f059b3a6aeb');
INSERT INTO albums.decisions VALUES (0, '\x22c3854177720854e381cb060985a071', 'third', NULL, '\xa60002010502815022c385417da52fa38dec1439b50a009403800401051b000e5f059b411a45');
INSERT INTO albums.decisions VALUES (0, '\x22c38541a20f047356622899bbe28785', 'third', NULL, '\xa60002010502815022c38541463078e95fc7280b7cf1069203800401051b000e5f059b41981c');
INSERT INTO albums.decisions VALUES (0, '\x22c38541982564de7303a9e4a595d810', 'third', '\x22c38541a0578fb14ca6f819a4a99fa1', '\xa60001010202815022c38541418ab3a65cef4e8f944bac6003800401051b000e5f059b6788b9');
INSERT INTO albums.decisions VALUES (1, '\x22c38541ebc9aaa155f4a94a4e081212', 'third', '\x22c38541a0578fb14ca6f819a4a99fa1', '\xa70004010202815022c385411d78c51d08b3ee7401ee778703800401051b000e5f059b8928a10606');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1ef712dac65c6c8257d0ff2c3', 'fourth', NULL, '\xa6000201050281506d9f4fd109631b9e35a4130d70513ce803800401051b000e5f059b9cd4f2');
INSERT INTO albums.decisions VALUES (0, '\xbfb7512a0bffb1be3fad4b031fc7eb5d', 'fourth', NULL, '\xa600020105028150bfb7512a04fd5e97647aa2445bc1830603800401051b000e5f059ba4d396');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1ad89ac163afdcdb6f80d0bb6', 'fourth', NULL, '\xa7000201050281506d9f4fd1dec22b4ec3eb22eb294a243f03800402051b000e5f059ba569910601');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1f2faaa8ba353377800f8ea76', 'fourth', NULL, '\xa6000201050281506d9f4fd17a47e7ccc93d38ed03d0c9ef03800401051b000e5f059bad7175');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1ff7fa8dfc1f105bb50aebe8f', 'fourth', NULL, '\xa7000201050281506d9f4fd1be5bb79001c83e53bd28f87003800402051b000e5f059bb71a740601');
INSERT INTO albums.decisions VALUES (0, '\xcea5ed3a31b88b81569c7c2b1a38a1d0', 'fourth', NULL, '\xa600020105028150cea5ed3a2958c42dd232dfd880700e0903800401051b000e5f059bbac79d');
INSERT INTO albums.decisions VALUES (0, '\x10d68b06dd8603c61dc333ed11fc0173', 'fourth', NULL, '\xa60002010502815010d68b0699668dc2313703e8034c8be503800401051b000e5f059bc419d5');
INSERT INTO albums.decisions VALUES (0, '\xa51b37e6869d6c8205c1129fd13a74ce', 'fourth', NULL, '\xa600020105028150a51b37e657c0b31a853220040b2e5a2903800401051b000e5f059bc6c063');
INSERT INTO albums.decisions VALUES (0, '\x93f36912fece59ad8b8b5f46f5f26c9c', 'fourth', NULL, '\xa60002010502815093f36912b734e36660b91a35f563e98803800401051b000e5f059bcd893d');
INSERT INTO albums.decisions VALUES (0, '\xf5b8cda592db7351bd21cea189c7b6cf', 'acme', NULL, '\xa700020105028150f5b8cda5ec88fbd7dc8e35a0981e307203800401051b000663eed9fbb1360603');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1e03643e5f18eaa86338e9b71', 'fourth', NULL, '\xa6000201050281506d9f4fd1eef8642b4c139eca5df5b78203800401051b000663eed9fd5781');
INSERT INTO albums.decisions VALUES (0, '\xbebb051d162bbe74834cd5bb51911085', 'acme', NULL, '\xa600020105028150bebb051ddffa87844ccbd726120a420503800401051b000663eed9fdf6e8');
INSERT INTO albums.decisions VALUES (0, '\x376f041ee4d090147a4f81df0def956a', 'acme', '\x376f041efc7805deca38f4910b4291d9', '\xa600010101028250376f041e347b535c16f553904e2a663550376f041e5597510b9d4b05a9d52d64af03800401051b000663eeda046d00');
INSERT INTO albums.decisions VALUES (1, '\x376f041e097412fe0a4ccb6252bd1a0d', 'acme', '\x376f041efc7805deca38f4910b4291d9', '\xa700050102028150376f041e2a3d727e9caa3d82482396ed0381030401051b000663eeda1595470606');
INSERT INTO albums.decisions VALUES (0, '\xb927caff65e613b7f3f8cb2cc856baa9', 'acme', NULL, '\xa600020105028150b927caff9d286ac21186dc6821c5804403800401051b000663eeda16bdf5');
INSERT INTO albums.decisions VALUES (0, '\x054bd26681853dbf192faab80cdc846f', 'acme', NULL, '\xa600020105028150054bd2663569d9ce0918d7125859186503800401051b000663eeda187409');
INSERT INTO albums.decisions VALUES (0, '\x4f76f4c4c4200ad4d4a5d395bafe5d85', 'acme', NULL, '\xa6000201050281504f76f4c4d01630edd8daf24c643e550d03800401051b000663eeda1c9b98');
INSERT INTO albums.decisions VALUES (0, '\x376f041e7460e4202dbc802e402f623b', 'acme', NULL, '\xa700020105028150376f041ef62d7b8dc1e8b734b419df9c03800402051b000663eeda20a7ec0601');
INSERT INTO albums.decisions VALUES (0, '\x376f041e77fd8d585a462654648fbe6f', 'acme', NULL, '\xa700020105028150376f041ebbe02eca6bdf59e2d5cd0c6e03800402051b000663eeda2112cb0601');
INSERT INTO albums.decisions VALUES (0, '\x203d77342ffe3d640c5142e95538d5ab', 'acme', '\x203d77349c36ff58252f5696c33a2076', '\xa600010102028150203d7734f84878abada05727edf6c14a03800401051b000663eeda36df74');
INSERT INTO albums.decisions VALUES (0, '\x9662dae58c012a39e48cd4319e98beff', 'acme', NULL, '\xa6000201050281509662dae5112bd1da0a20cf4b5fc4afc803800401051b000663eeda380952');
INSERT INTO albums.decisions VALUES (0, '\xd82afb0395e9eb47d0a3cfa2a2d7ad25', 'acme', NULL, '\xa600020105028150d82afb03d3518ee2052cc524431db89d03800401051b000663eeda3b77af');
INSERT INTO albums.decisions VALUES (0, '\xbff35c4ad72fd6b710f4e8dd14f50fbf', 'acme', NULL, '\xa600020105028150bff35c4ad7e77859fadcb2dde4003cc403800401051b000663eeda3b77af');
INSERT INTO albums.decisions VALUES (0, '\x203d77349da6b37ddbe1eeb870f146ef', 'acme', NULL, '\xa700020105028150203d7734ab7b497e13d0177940b6989203800401051b000663eeda3c22a00603');
INSERT INTO albums.decisions VALUES (0, '\x203d773439e63c854d95ea86e20458ed', 'acme', NULL, '\xa700020105028150203d7734c2e3720572a5e32ef2f06bf003800401051b000663eeda3c94f50603');
INSERT INTO albums.decisions VALUES (0, '\x203d77343b501b089a4c29358e25c5b0', 'acme', NULL, '\xa700020105028150203d773485764c7b70ba0baccd49e16903800401051b000663eeda3c94f50603');


--
-- Data for Name: feed; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.feed VALUES (4045127356317130, 2636722697171661753, 'other', '\x28b52ffd210146f501000403a3006473686f700264028201a10050e6b38a317daff935fab9166925fdf80a03a24f97952abdaffb473fa5cc2d01185803fc5c3ca2164d201566519f', 4045127356317130);
INSERT INTO albums.feed VALUES (4045127356425650, 2636722697171661753, 'other', '\x28b52ffd210146f501000403a3006473686f700264028201a10050e6b38a31fdc3ad79004064eead024e2503a2eaa6f107dcbf53aac9568af501185803fc5c3ca2164d201566519f', 4045127356425650);
INSERT INTO albums.feed VALUES (4045127356489627, 2636722697171661753, 'other', '\x28b52ffd21012f550100f8a2006473686f700264028201a10050e6b38a31fdc3ad79004064eead024e2502cc517bc0422a896324', 4045127356489627);
INSERT INTO albums.feed VALUES (4045127356932319, -8060609175744582104, 'other', '\x28b52ffd2101491d02007403a3006473686f70026764656c61796564028201a1005089a973282c033703ae9a88970e1ca89703a2c9f90faf1d3a0c33a7a8c4d701185802fcbee8432a09681701', 4045127356932319);
INSERT INTO albums.feed VALUES (4045127357320161, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c385417c29ddf1f94f8ff691fc28b603a2005022c38541c90c6d4934f060166b8e505a011858', 4045127357320161);
INSERT INTO albums.feed VALUES (4045127357344542, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c38541654a0fcccee2ce2c27d21e6603a2005022c385417d77670d95d70f3a79b20448011858', 4045127357344542);
INSERT INTO albums.feed VALUES (4045127357701983, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c3854139ccc4e48ccbf51d151f8d2303a2005022c38541ce44c3960c22dcf5d2692681011858', 4045127357701983);
INSERT INTO albums.feed VALUES (4045127357721323, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c38541c639a5eb3a8b4cf951f337ac03a2005022c38541a1afb90e2e215beda8c6ac90011858', 4045127357721323);
INSERT INTO albums.feed VALUES (4045127358159429, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c385417da52fa38dec1439b50a009403a2005022c3854177720854e381cb060985a071011857', 4045127358159429);
INSERT INTO albums.feed VALUES (4045127358191644, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c38541463078e95fc7280b7cf1069203a2005022c38541a20f047356622899bbe28785011857', 4045127358191644);
INSERT INTO albums.feed VALUES (4045127358512845, 2668574494492621642, 'third', '\x28b52ffd210141bd0100c402a300a30068696e2d686f757365016473686f700264015022c38541a0578fb14ca6f819a4a99fa1028200a10002fcb3fb515b10fa7d', 4045127358512845);
INSERT INTO albums.feed VALUES (4045127360678073, 2668574494492621642, 'third', '\x28b52ffd2101585d0200d403a400a30068696e2d686f757365016473686f700264015022c38541a0578fb14ca6f819a4a99fa1028200a10003a2982564de7303a9e4a595d81001187a03fcd7a40fb3fa512b1cfa7d', 4045127360678073);
INSERT INTO albums.feed VALUES (4045127360746048, 2668574494492621642, 'third', '\x28b52ffd210141bd0100c402a300a30068696e2d686f757365016473686f700264015022c38541a0578fb14ca6f819a4a99fa1028200a10002fcb3fb515b10fa7d', 4045127360746048);
INSERT INTO albums.feed VALUES (4045127362881697, 2668574494492621642, 'third', '\x28b52ffd2101585d0200d403a400a30068696e2d686f757365016473686f700264015022c38541a0578fb14ca6f819a4a99fa1028200a10003a2ebc9aaa155f4a94a4e08121201187a03fcd7a40fb3fa512b1cfa7d', 4045127362881697);
INSERT INTO albums.feed VALUES (4045127362985470, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c38541326c8676e3f6974ce498734603a2005022c385416ed9a9635b49653b79209ce8011858', 4045127362985470);
INSERT INTO albums.feed VALUES (4045127363476699, 2668574494492621642, 'third', '\x28b52ffd21012f790100a200a30068696e2d686f757365016473686f70026463686174028203a1005022c38541326c8676e3f6974ce4987346', 4045127363476699);
INSERT INTO albums.feed VALUES (4045127363652811, 1788534120781812151, 'third', '\x28b52ffd210117b90000a200a300600160026002820aa1003b05da1131a4f211ca', 4045127363652811);
INSERT INTO albums.feed VALUES (4045127363683605, -2799341752566967582, 'third', '\x28b52ffd210150cd0100b402a300a3006965766f6c75016473686f700272323001506c408c75b001c96e0a0413e20710539c028200a10003fcb3e3ff26746699fb1814', 4045127363683605);
INSERT INTO albums.feed VALUES (4045127364170994, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd109631b9e35a4130d70513ce803a200506d9f4fd1ef712dac65c6c8257d0ff2c3011857', 4045127364170994);
INSERT INTO albums.feed VALUES (4045127364694934, -416486336649705122, 'fourth', '\x28b52ffd210142110200a300a3006462757379016473686f70026463686174028201a10050bfb7512a04fd5e97647aa2445bc1830603a20050bfb7512a0bffb1be3fad4b031fc7eb5d011858', 4045127364694934);
INSERT INTO albums.feed VALUES (4045127364733329, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd1dec22b4ec3eb22eb294a243f03a200506d9f4fd1ad89ac163afdcdb6f80d0bb6011858', 4045127364733329);
INSERT INTO albums.feed VALUES (4045127365259637, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd17a47e7ccc93d38ed03d0c9ef03a200506d9f4fd1f2faaa8ba353377800f8ea76011857', 4045127365259637);
INSERT INTO albums.feed VALUES (4045127365892724, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd1be5bb79001c83e53bd28f87003a200506d9f4fd1ff7fa8dfc1f105bb50aebe8f011858', 4045127365892724);
INSERT INTO albums.feed VALUES (4045127366123425, -4043423286778190941, 'fourth', '\x28b52ffd210117b90000a200a300600160026002820aa1001b047865dfc6dff2b6', 4045127366123425);
INSERT INTO albums.feed VALUES (4045127366123426, -4043423286778190941, 'fourth', '\x28b52ffd210117b90000a200a300600160026002820aa1003b343572fd8ad12fbd', 4045127366123425);
INSERT INTO albums.feed VALUES (4045127366133661, -3168870596266901815, 'fourth', '\x28b52ffd21015a7d02000404a300a3006965766f6c75016473686f70027731353535303130028201a10050cea5ed3a2958c42dd232dfd880700e0903a231b88b81569c7c2b1a38a1d001185703fc5c748038212c96ad8f4101', 4045127366133661);
INSERT INTO albums.feed VALUES (4045127366727022, -4043423286778190941, 'fourth', '\x28b52ffd210117b90000a200a300600160026002820aa1001b7d4e48aefb4aae82', 4045127366727022);
INSERT INTO albums.feed VALUES (4045127366744533, -3611428374485574687, 'fourth', '\x28b52ffd21015a7502000404a300a3006965766f6c75016473686f70027731353535303139028201a1005010d68b0699668dc2313703e8034c8be503a2dd8603c61dc333ed11fc017301185803fc5cd381948cc5b2c53728', 4045127366744533);
INSERT INTO albums.feed VALUES (4045127366910519, -4043423286778190941, 'fourth', '\x28b52ffd210117b90000a200a300600160026002820aa1003b05da1131a4f211ca', 4045127366910519);
INSERT INTO albums.feed VALUES (4045127366918243, 438613050745233654, 'fourth', '\x28b52ffd210168cd0200b404a300a3006965766f6c75017773686f70402d7265667573696e6702723230028201a10050a51b37e657c0b31a853220040b2e5a2903a20050a51b37e6869d6c8205c1129fd13a74ce01185803fcd239797e5ae30bc364c2', 4045127366918243);
INSERT INTO albums.feed VALUES (4045127367362877, -1891343863465747779, 'fourth', '\x28b52ffd210144210200a300a300667477696c696f01642b31303002642b323030028201a1005093f36912b734e36660b91a35f563e98803a2005093f36912fece59ad8b8b5f46f5f26c9c011858', 4045127367362877);
INSERT INTO albums.feed VALUES (1798727370780982, 4788506259838219991, 'acme', '\x28b52ffd210147d50100f4026434323432026136028201a10050f5b8cda5ec88fbd7dc8e35a0981e307203a292db7351bd21cea189c7b6cf01185802fcb852618680f342', 1798727370780982);
INSERT INTO albums.feed VALUES (4045127367362878, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd1eef8642b4c139eca5df5b78203a200506d9f4fd1e03643e5f18eaa86338e9b71011858', 1798727370889089);
INSERT INTO albums.feed VALUES (1798727370929896, -8210453592265616092, 'acme', '\x28b52ffd21014a2502008403a3006473686f700268726573746f726564028201a10050bebb051ddffa87844ccbd726120a420503a2162bbe74834cd5bb5191108501185802fcbfe8432a09681701', 1798727370929896);
INSERT INTO albums.feed VALUES (1798727371322264, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798727371322264);
INSERT INTO albums.feed VALUES (1798727371353344, 5817805196553266749, 'acme', '\x28b52ffd2101581502001403a4006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003a2e4d090147a4f81df0def956a01189c04fcd7a40fb3fa510b41209541519f', 1798727371353344);
INSERT INTO albums.feed VALUES (1798727371375377, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798727371375377);
INSERT INTO albums.feed VALUES (1798727371436745, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798727371436745);
INSERT INTO albums.feed VALUES (1798727371465844, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798727371465844);
INSERT INTO albums.feed VALUES (1798727372477767, 5817805196553266749, 'acme', '\x28b52ffd2101581502001403a4006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003a2097412fe0a4ccb6252bd1a0d01187d04fcd7a40fb3fa510b41209541519f', 1798727372477767);
INSERT INTO albums.feed VALUES (1798727372553717, -8100757555913222519, 'acme', '\x28b52ffd2101460502004403a3006473686f70026464656164028201a10050b927caff9d286ac21186dc6821c5804403a265e613b7f3f8cb2cc856baa901185802fcbbe8432a09681701', 1798727372553717);
INSERT INTO albums.feed VALUES (1798727372582815, -8100757555913222519, 'acme', '\x28b52ffd21012f5d01003402a2006473686f70026464656164028201a10050b927caff9d286ac21186dc6821c58044010090ca1d2c', 1798727372582815);
INSERT INTO albums.feed VALUES (1798727372665865, -8364113990130964624, 'acme', '\x28b52ffd21014a2502008403a3006473686f70026876616e6973686564028201a10050054bd2663569d9ce0918d7125859186503a281853dbf192faab80cdc846f01185802fcbfe8432a09681701', 1798727372665865);
INSERT INTO albums.feed VALUES (1798727372938136, 6197206012129562410, 'acme', '\x28b52ffd21014b2d02009403a3006473686f7002696469736d6973736564028201a100504f76f4c4d01630edd8daf24c643e550d03a2c4200ad4d4a5d395bafe5d8501185802fcb8e8875412d00f02', 1798727372938136);
INSERT INTO albums.feed VALUES (1798727373156089, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798727373156089);
INSERT INTO albums.feed VALUES (1798727373177265, 5817805196553266749, 'acme', '\x28b52ffd21012f550100f8a2006473686f700264028201a10050376f041e4a2f2281dfc78b004175eb7502cc517bc0422a896324', 1798727373177265);
INSERT INTO albums.feed VALUES (1798727373177266, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041e1bc8a513228cf3285816aa5e028200a10003fcb3fb518b2290fab4a84f', 1798727373177265);
INSERT INTO albums.feed VALUES (1798727373203436, 5817805196553266749, 'acme', '\x28b52ffd210146f501000403a3006473686f700264028201a10050376f041ef62d7b8dc1e8b734b419df9c03a27460e4202dbc802e402f623b01185703fc5c3ca2164d201566519f', 1798727373203436);
INSERT INTO albums.feed VALUES (1798727373230795, 5817805196553266749, 'acme', '\x28b52ffd21012f550100f8a2006473686f700264028201a10050376f041ef62d7b8dc1e8b734b419df9c02cc517bc0422a896324', 1798727373230795);
INSERT INTO albums.feed VALUES (1798727373230796, 5817805196553266749, 'acme', '\x28b52ffd210146f501000403a3006473686f700264028201a10050376f041ebbe02eca6bdf59e2d5cd0c6e03a277fd8d585a462654648fbe6f01185703fc5c3ca2164d201566519f', 1798727373230795);
INSERT INTO albums.feed VALUES (1798727373230797, -125370385556502901, 'acme', '\x28b52ffd21015a2d02007403a4006473686f700266657261736564015013e7bc09ecaaee1c76e0bf4195221bfa028200a10003a2e943891eb7e71e83fd269e1901187903fcd7a40fb3c6901a0e7a5d', 1798727373230795);
INSERT INTO albums.feed VALUES (1798727373455034, -125370385556502901, 'acme', '\x28b52ffd210143f501002403a3006473686f700266657261736564015013e7bc09ecaaee1c76e0bf4195221bfa028203a1006d44f76e1b26ef8100a2cca402fcccc6432a09681701', 1798727373455034);
INSERT INTO albums.feed VALUES (1798727373455035, -125370385556502901, 'acme', '\x28b52ffd2101439501006402a3006473686f700266657261736564015013e7bc09ecaaee1c76e0bf4195221bfa028202a10002fcccce43ea16681701', 1798727373455034);
INSERT INTO albums.feed VALUES (1798727373455036, -125370385556502901, 'acme', '\x28b52ffd21011fd5000098a2006473686f700266657261736564028204a0010090ca1d2c', 1798727373455034);
INSERT INTO albums.feed VALUES (1798727373576430, 4069787822331965034, 'acme', '\x28b52ffd2101424d0100f864343234320261370150203d77349c36ff58252f5696c33a2076028200a10002fc674f3043c0e924', 1798727373576430);
INSERT INTO albums.feed VALUES (1798727373597487, 4069787822331965034, 'acme', '\x28b52ffd2101424d0100f864343234320261370150203d77349c36ff58252f5696c33a2076028200a10002fc674f3043c0e924', 1798727373597487);
INSERT INTO albums.feed VALUES (1798727374659444, 4069787822331965034, 'acme', '\x28b52ffd210159fd01001403a464343234320261370150203d77349c36ff58252f5696c33a2076028200a10003a22ffe3d640c5142e95538d5ab01187a03fcd7a40f679b61a6961366', 1798727374659444);
INSERT INTO albums.feed VALUES (1798727374735698, -2767683042882566134, 'acme', '\x28b52ffd21014a1502003403a3006473686f700268726564028201a100509662dae5112bd1da0a20cf4b5fc4afc803a28c012a39e48cd4319e98beff01185803fc5d3ca409e4422a83223b01', 1798727374735698);
INSERT INTO albums.feed VALUES (1798727374938260, 1202553269360890154, 'acme', '\x28b52ffd210147b50100a402a3006473686f70026a636f6c6c656374696e670150d82afb03828356bc31ee4d1fcbea0c63028200a10002fcc8ce87d42dd00f02', 1798727374938260);
INSERT INTO albums.feed VALUES (1798727374960559, 1202553269360890154, 'acme', '\x28b52ffd21014c350200a403a3006473686f70026a636f6c6c656374696e67028201a10050d82afb03d3518ee2052cc524431db89d03a295e9eb47d0a3cfa2a2d7ad2501185802fcb9e8875412d00f02', 1798727374960559);
INSERT INTO albums.feed VALUES (1798727374960560, -8578849400526709576, 'acme', '\x28b52ffd2101491502006403a3006473686f70026770656e64696e67028201a10050bff35c4ad7e77859fadcb2dde4003cc403a22fd6b710f4e8dd14f50fbf01185802fcbecc432a09681701', 1798727374960559);
INSERT INTO albums.feed VALUES (1798727374990374, -2674142887691091968, 'acme', '\x28b52ffd210148bd0100b402a30065552d626f74026a552d637573746f6d65720150d554bfee20979bfed1169e20b66130c7028200a10002fcc99ecff516e50701', 1798727374990374);
INSERT INTO albums.feed VALUES (1798727375004320, 4069787822331965034, 'acme', '\x28b52ffd210147d50100f4026434323432026137028201a10050203d7734ab7b497e13d0177940b6989203a29da6b37ddbe1eeb870f146ef01185702fcb852618680f342', 1798727375004320);
INSERT INTO albums.feed VALUES (1798727375033589, 4069787822331965034, 'acme', '\x28b52ffd210147d50100f4026434323432026137028201a10050203d7734c2e3720572a5e32ef2f06bf003a239e63c854d95ea86e20458ed01185702fcb852618680f342', 1798727375033589);
INSERT INTO albums.feed VALUES (1798727375033590, 4069787822331965034, 'acme', '\x28b52ffd210147d50100f4026434323432026137028201a10050203d773485764c7b70ba0baccd49e16903a23b501b089a4c29358e25c5b001185702fcb852618680f342', 1798727375033589);


--
-- Data for Name: history; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.history VALUES (1, 4045127367695032, NULL, '16752 5 730', '1798727370.327491');


--
-- Data for Name: includes; Type: TABLE DATA; Schema: albums; Owner: -
--



--
-- Data for Name: jobs; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.jobs VALUES ('\xe6b38a314f97952abdaffb473fa5cc2d', '\xe6b38a314f97952abdaffb473fa5cc2d', 'bot');
INSERT INTO albums.jobs VALUES ('\xe6b38a31eaa6f107dcbf53aac9568af5', '\xe6b38a314f97952abdaffb473fa5cc2d', 'bot');
INSERT INTO albums.jobs VALUES ('\x89a97328c9f90faf1d3a0c33a7a8c4d7', '\x89a97328c9f90faf1d3a0c33a7a8c4d7', 'bot');
INSERT INTO albums.jobs VALUES ('\x22c385417d77670d95d70f3a79b20448', '\x22c38541c90c6d4934f060166b8e505a', 'bot');
INSERT INTO albums.jobs VALUES ('\x22c38541c90c6d4934f060166b8e505a', '\x22c38541c90c6d4934f060166b8e505a', 'bot');
INSERT INTO albums.jobs VALUES ('\x22c38541a1afb90e2e215beda8c6ac90', '\x22c38541ce44c3960c22dcf5d2692681', 'bot');
INSERT INTO albums.jobs VALUES ('\x22c38541ce44c3960c22dcf5d2692681', '\x22c38541ce44c3960c22dcf5d2692681', 'bot');
INSERT INTO albums.jobs VALUES ('\x22c3854177720854e381cb060985a071', '\x22c3854177720854e381cb060985a071', 'bot');
INSERT INTO albums.jobs VALUES ('\x22c38541a20f047356622899bbe28785', '\x22c3854177720854e381cb060985a071', 'bot');
INSERT INTO albums.jobs VALUES ('\x22c38541982564de7303a9e4a595d810', '\x22c38541982564de7303a9e4a595d810', 'bot');
INSERT INTO albums.jobs VALUES ('\x22c38541ebc9aaa155f4a94a4e081212', '\x22c38541ebc9aaa155f4a94a4e081212', 'bot');
INSERT INTO albums.jobs VALUES ('\x6d9f4fd1ef712dac65c6c8257d0ff2c3', '\x6d9f4fd1ef712dac65c6c8257d0ff2c3', 'bot');
INSERT INTO albums.jobs VALUES ('\xbfb7512a0bffb1be3fad4b031fc7eb5d', '\xbfb7512a0bffb1be3fad4b031fc7eb5d', 'bot');
INSERT INTO albums.jobs VALUES ('\x6d9f4fd1f2faaa8ba353377800f8ea76', '\x6d9f4fd1f2faaa8ba353377800f8ea76', 'bot');
INSERT INTO albums.jobs VALUES ('\xcea5ed3a31b88b81569c7c2b1a38a1d0', '\xcea5ed3a31b88b81569c7c2b1a38a1d0', 'bot');
INSERT INTO albums.jobs VALUES ('\x10d68b06dd8603c61dc333ed11fc0173', '\x10d68b06dd8603c61dc333ed11fc0173', 'bot');
INSERT INTO albums.jobs VALUES ('\xa51b37e6869d6c8205c1129fd13a74ce', '\xa51b37e6869d6c8205c1129fd13a74ce', 'bot');
INSERT INTO albums.jobs VALUES ('\x93f36912fece59ad8b8b5f46f5f26c9c', '\x93f36912fece59ad8b8b5f46f5f26c9c', 'bot');
INSERT INTO albums.jobs VALUES ('\x6d9f4fd1e03643e5f18eaa86338e9b71', '\x6d9f4fd1e03643e5f18eaa86338e9b71', 'bot');
INSERT INTO albums.jobs VALUES ('\xbebb051d162bbe74834cd5bb51911085', '\xbebb051d162bbe74834cd5bb51911085', 'bot');
INSERT INTO albums.jobs VALUES ('\x376f041ee4d090147a4f81df0def956a', '\x376f041ee4d090147a4f81df0def956a', 'bot');
INSERT INTO albums.jobs VALUES ('\xb927caff65e613b7f3f8cb2cc856baa9', '\xb927caff65e613b7f3f8cb2cc856baa9', 'bot');
INSERT INTO albums.jobs VALUES ('\x054bd26681853dbf192faab80cdc846f', '\x054bd26681853dbf192faab80cdc846f', 'bot');
INSERT INTO albums.jobs VALUES ('\x4f76f4c4c4200ad4d4a5d395bafe5d85', '\x4f76f4c4c4200ad4d4a5d395bafe5d85', 'bot');
INSERT INTO albums.jobs VALUES ('\x203d77342ffe3d640c5142e95538d5ab', '\x203d77342ffe3d640c5142e95538d5ab', 'bot');
INSERT INTO albums.jobs VALUES ('\x9662dae58c012a39e48cd4319e98beff', '\x9662dae58c012a39e48cd4319e98beff', 'bot');
INSERT INTO albums.jobs VALUES ('\xbff35c4ad72fd6b710f4e8dd14f50fbf', '\xbff35c4ad72fd6b710f4e8dd14f50fbf', 'bot');
INSERT INTO albums.jobs VALUES ('\xd82afb0395e9eb47d0a3cfa2a2d7ad25', '\xd82afb0395e9eb47d0a3cfa2a2d7ad25', 'bot');


--
-- Data for Name: last_claims; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.last_claims VALUES (4045127356559312, 'other', 'bot');
INSERT INTO albums.last_claims VALUES (4045127357364169, 'third', 'bot');
INSERT INTO albums.last_claims VALUES (4045127364153090, 'fourth', 'bot');
INSERT INTO albums.last_claims VALUES (1798727371342535, 'acme', 'bot');


--
-- Data for Name: marks; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.marks VALUES (4045127367695033);


--
-- Data for Name: messages; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.messages VALUES (-5325368344623541698, -8164623290867449856, 3183472123270326470, 2636722697171661753, 2636722697171661753, 106474571884634871, 7484810304858584394, 4045127356270931, 4045127356270932, NULL, 268, 0, 0, 0, 0, 0, 0, '\xe6b38a317daff935fab9166925fdf80a', 'other', NULL, '\x28b52ffd2101f955040074050ad9010a013d121673686f701a041a053a0d206f66204a08637573746f6d657258016a0c08bcfdee880f10b8a89881018201497b10d59291d9d9e09707c20104d201027761d8010118d4221208d310d49291d9d9e0970713fc3e969405fefc041d2eabcde96fee91858d608bdc947d7ae15221f6aa33476c96146e006623436fb510067332688118');
INSERT INTO albums.messages VALUES (-5325368344623541698, -8164623290867449856, 3183472123270326470, 2636722697171661753, 2636722697171661753, 106474571884634871, 5351629039483036516, 4045127356311406, 4045127356311407, NULL, 949, 0, 0, 0, 1, 0, 0, '\xe6b38a31fdc3ad79004064eead024e25', 'other', NULL, '\x28b52ffd6101e400250800d30e30fa3c49edf7f935cf38dbaef3fe3e9b95a6f3ddb6664cf1057e5f20fcbd61b0826c3fb6d424ffc79a624afb36c95b9a67bd24bf5e7f1ac38195e94336bb89818b1f33e3880669f51ac57819ad3852031c69a471831643c838791ab14619a458238b4c0226f4b108143224bf3149f8a182c329aa52c66331cd25df7ae39ef137cd4a6ecf6de9f927ed692d79a9d5a52db33e75a977ddd5ff9ecdecfb797193db4b08fe6242de6ccea00d023513182cff140c4d8c262ad89b5a608633c6bce4880918fc9cc7b85f737180db756fcf7a4ab3d8ca8fe2b3aec04a9fb09e39f66d10c5c063ed9faeb40903d5b3180b3aa8d545112f668ea6be81cc58add0604e492d1003');
INSERT INTO albums.messages VALUES (-5325368344623541698, -8164623290867449856, 3183472123270326470, -8060609175744582104, -8060609175744582104, 106474571884634871, -8060609175744582104, 4045127356892195, 4045127356892196, NULL, 279, 0, 0, 0, 0, 0, 0, '\x89a973282c033703ae9a88970e1ca897', 'other', NULL, '\x28b52ffd610104006d0400b4050ae4010a013d121973686f701a0764656c617965643a0f206f664a08637573746f6d657258016a0c08bcfdee880f10b8a1b7a90382014d7b10a588b7d9d9e09707c20104d201027761d8010118a4221208a310a488b7d9d9e0970713fc3e969405fefc0c1d2ed7cd6975ee91b18de090dcac3b19c3ad5528eb04c87d2b8ec789e700f4715c70e66c2ff735');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 6464646482137519929, 5606589197613953821, -519103183730874632, 4045127357301808, 4045127357301809, NULL, 1020, 0, 0, 0, 1, 0, 0, '\x22c385417c29ddf1f94f8ff691fc28b6', 'third', NULL, '\x28b52ffd61012b01ed090083513967f5a4aebaf68aa926b3a9a9e7fbf24fdbf96e5b33a6f882d25e600a7dbd6105b63c6bd7e7c94fdccf7a9a66b7e5ae38f35b5a4b6338b0325964b39b2266c6118dd227fcc0df74641483f4991fea65b422361a315e3952031c69a4018609468c514cf20b7b3737374ec61f46acb185410481229380097d2c12850cc96f4c127ea8e0708a0a2723da234f2e2d2ec95c4bacb7a79b3caf3d4d7acfebcd5397a7a6b59b769bbd9b3c9bf7e66fb3ddfedcf85eef4f7237b9c5f88bc910f8a1a8caa0292b6f3667d006815ab581a189d144057b53b1d99fa20af668409f2c668119ce180303222620fc50fb81182dc278aa6e3e8cf99a7d8135db22a4363e6ec56db78b03e640912b1c99b916c95066df22c7ba37545c9a974116807a2128eb0b5990303672e8340be2e8627088bab7e9fd0df0418416abd582716e14');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 6464646482137519929, 5606589197613953821, -1578281917532684243, 4045127357314733, 4045127357314734, NULL, 355, 0, 0, 0, 0, 0, 0, '\x22c38541654a0fcccee2ce2c27d21e66', 'third', NULL, '\x28b52ffd61015000350600d4070ab0020a013d12160a08696e2d686f757365120473686f701a041a0620323a0e206f66204a01375208437573746f6d657258016a0c08bdfdee880f10c8e3899601820195017b22222c226872656164a001afedd0d9d9e09707aa01b20104c20104d2010767656e65726963d8010118ae221208ad10aeedd0d9d9e097071bfc3e96602d14e787c51304f917d350710b65ac792487e594edc0a9d8c9df20c5a96263ebe66a9c7022f6571c38a9aeccedeb2b01466c05ad1fe5de40654490435a6df2964601');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, -7438111665012342340, 5606589197613953821, 8652436185103672814, 4045127357689951, 4045127357689952, NULL, 1038, 0, 0, 0, 1, 0, 0, '\x22c3854139ccc4e48ccbf51d151f8d23', 'third', NULL, '\x28b52ffd61013d010d0a00a3513ab634cbdd3b79f27e9af79adad47fff5c693bdf6d6bc6145f50da0b4ca1af37ace05a939f3557b3e6d39725c71f9765d9f92dada5311c58993764b31b3866c6118dd227fcc0df74641483f4991fea65b4e2c868c478e5480d70a49186161c718c514cf20b7b3737374ec62246ac17178d4cc99249c0843e16894286e43726093f54703845859311ed91a7f49dea7b969edb8e4b93da936e8caffeba6aeeefb5f7d792f672ff9bf3374d5af68b39a9c96b7d93db11fe6232047e28aa3268caca9bcd19b451a0566d805641a01390aa009a184d54b037159bfd29aa608f06f4c9621698e18c31b027620220fc99f27e0583daa938fb6c4c6d760afe8ccc87dbb8722ed079fb8840171476c3bd9a4b94846996aa764c0f87ccf50a337c047823c211bf38113a93230ea07041735dec0d9256d9b1956be2613910bc56db517462');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, -7438111665012342340, 5606589197613953821, -3569203968989839061, 4045127357696926, 4045127357696927, NULL, 373, 0, 0, 0, 0, 0, 0, '\x22c38541c639a5eb3a8b4cf951f337ac', 'third', NULL, '\x28b52ffd6101620065060074080ac2020a013d12160a08696e2d686f757365120473686f701a041a09756e6b6e6f776e20323a11206f66204a01375208437573746f6d657258016a0c08bdfdee880f10b0fea8cc0282019e017b22222c22223a226872656164a001a097e8d9d9e09707aa01b20107c20104d2010767656e65726963d80101189f2212089e109f97e8d9d9e0970719fc3e96902d14eb0f94f748f402a821c939d45b5355e572d4df859340d41653781d6f496ff7fa95181ee4824cb8933746bd011492ab79bdd5373900725aadbfa20301');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 7889820865260293791, 5606589197613953821, 8919811868936310383, 4045127358140745, 4045127358140746, NULL, 1036, 0, 0, 0, 1, 0, 0, '\x22c385417da52fa38dec1439b50a0094', 'third', NULL, '\x28b52ffd61013b01150a00c3513abbe4e4696ebfb3b71497e7b7a6d93537693cdf6d6bc6145f50da0b4ca1af37ac00774a499a7dbfb896dfe4973c6d26cd5d71e6b7b496c6706065ba90cd6ebc981947344a9ff0037fd391510cd2677ea897d18a26a0efc868c478e5480d70a4a1460853be18a398e417f66e6e6e9c8c458c5838168cf841260113fa58440a9901bf3149f8a182c3292a9c8c688f3c98768f7bd6a73e35c7f6fb4ad67cfd696ef3de6c37fe66257936adddf87e13f34e7efd49bcb1e64d6e47f88bc910f8a1a8caa0292b6f3667d046815ab56902fa0aa089d144057b53b1d99fa20af668409f2c668119ce18036b222620fc54cab85f7371805bf34b1f00bee3b6dbfec9e396cc3b22e46041c31a59d4809bac978629d98103de2ea71dcc9e0e8809710afc9a21a0204ef37f78b6b22ecced8847a63be6de2ce9e5005cdf22815aedabd04601');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 7889820865260293791, 5606589197613953821, -745531348349316651, 4045127358151082, 4045127358151083, NULL, 371, 0, 0, 0, 0, 0, 0, '\x22c38541463078e95fc7280b7cf10692', 'third', NULL, '\x28b52ffd61016000450600f4070ac0020a013d12160a08696e2d686f757365120473686f701a041a09696e6720323a11206f66204a01375208437573746f6d657258016a0b08befdee880f1090a8854882019e017b22222c226872656164a001acf383dad9e09707aa01b20107c20104d2010767656e65726963d8010118ab221208aa10abf383dad9e097071bfc3e96802d14e90f93f70874e2a7a1c839945be3a5ac3ca75884c9c52240192d8c151dfba2abe5b493d8f3e34c4ca5046fbfd7ac98c41554bc29b71cd8fe5b8e4eab6d377120');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 2918616691679134684, 5606589197613953821, 6505030170053037857, 4045127358491339, 4045127358491340, 4045127358491340, 415, 0, 0, 0, 0, 0, 0, '\x22c38541418ab3a65cef4e8f944bac60', 'third', '\x010101696e2074696d65', '\x28b52ffd610173009d060044080acd020a013d12160a08696e2d686f757365120473686f701a041a07696e2074696d6522013d3a0f206f66204a01375208437573746f6d657258016a0c08befdee880f10f8f9a4ea018201ad017b226c6872656164a001cdd598dad9e09707aa01b20104c20104d2010767656e65726963d801011218cc221208cb10ccd598dad9e097071efc3e166e03976e2d5d7963e13e9891db36c0f0b2c0da013bc393951dde358319d54a71377c42645da4d24fd817fb950e745597e3065b48c6811272adef545ca1a94ea69b03eba7d502106d14');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 2918616691679134684, 5606589197613953821, 4962236751739739430, 4045127360725921, 4045127360725922, 4045127358491340, 415, 0, 0, 0, 0, 0, 0, '\x22c385411d78c51d08b3ee7401ee7787', 'third', '\x0101016f666665726564', '\x28b52ffd610173009d060044080acd020a013d12160a08696e2d686f757365120473686f701a041a076f66666572656422013d3a0f206f66204a01375208437573746f6d657258016a0c08c0fdee880f10e8d992da028201ad017b226c6872656164a001a387a1dbd9e09707aa01b20104c20104d2010767656e65726963d801011218a2221208a110a287a1dbd9e097071efc3e166e03976e2d5d7963e13e9891db36c0f0b2c0da013bc393951dde358319d54a71377c42645da4d24fd817fb950e745597e3065b48c6811272adef545ca1a94ea69b03eba7d502106d14');
INSERT INTO albums.messages VALUES (-5222109881076770099, 6958797248404258816, 3292936204666069045, -2799341752566967582, -2799341752566967582, -2799341752566967582, 65699620010604456, 4045127363644546, 4045127363644549, 4045127363644549, 470, 0, 0, 0, 0, 0, 0, '\x6c408c75780040ecd2e13a6f58bc2ced', 'third', '\x0101016669727374206368696c64', '\x28b52ffd6101ae000d0700e348226313192cd9ec66841998d938a2318a111bad3852031c69b031860d240c857f2a8aca82a90446149e90bfd7f333047e2119755341e591be323835650b9ec09d211177c3f38741a82fbca9a0f89d6e9c8c5f8c58af238248040c99044ce863912b64487e63124fed4571c61bf3c9d72b6d0ca076461315ec4dc566544fc1aa5f400c04339c310626424c20fcd7a01c20e42f99ec48e8443e0947b0a00f722021bc9641708cfc7e9bc61ce483614897982878089daf5106a53fd825934db3fcf02027823824d81bac4fb250af906843ed276daa54999f0ae2746602e7f21509');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, 7510419291050783736, 1772355601000000, 4045127364132490, NULL, 315, 0, 0, 0, 0, 0, 0, '\x6d9f4fd109631b9e35a4130d70513ce8', 'fourth', NULL, '\x28b52ffd61012800550500d4060a88020a013d12160a08696e2d686f757365120473686f701a041a0767656e657269633a0f206f6620918090cdc4fdee880f10a8be963f82017f7b22222c3630315430393a30303a3031a0018bfdf0dcd9e09707aa01c20104d201d80101188a22120889108afdf0dcd9e0970717fc3e96c9c0c958b53310b836165db206d24958d37300516e10b1afef87e1152e74842b6e63f41000e3aceeb71ca52d80440f1c5892568b44147a');
INSERT INTO albums.messages VALUES (7545692133245200601, 5749513084197863424, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, -2036533602698211895, 1772355601000000, 4045127364677172, NULL, 338, 0, 0, 0, 0, 0, 0, '\xbfb7512a04fd5e97647aa2445bc18306', 'fourth', NULL, '\x28b52ffd61013f007d050004070a9f020a013d12120a0462757379120473686f701a041a0c67656e657269632d3a14206f6620918090cd066a0c08c4fdee880f10b89ef3c202820189017b22222c3630315430393a30303a3031a001b59c92ddd9e09707aa01c20104d201d8010118b4221208b310b49c92ddd9e0970717fc3e96ce80ebf1abe04810f7501aa4c9d29951a8b51a22f47d5c9fac23f66b9c6ba98ed8edc7392186b742376571858c100750635a4920b5ed5c0207');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, -2734470198491865377, 4045127364000000, 4045127364720652, NULL, 858, 0, 0, 0, 1, 0, 0, '\x6d9f4fd1dec22b4ec3eb22eb294a243f', 'fourth', NULL, '\x28b52ffd61018a00ad080073d23ad85e6cafeff667aa7ba7a63ef5b9efa6617db7ad19537cc12e2fe80d8554c193765e6c49dcadffd6fa7fcb8fbdb5e537ab79e2b39b9ac690564636bb51616694bd46445e231aa54ff881bfe9c828c6cb68c5911ae048a30d19fe58618c527c8afa420b908c283c71f21ab15e6784b1021c32487e0998d0c72258c860fc2bc9ec65a57893199724ef956b33534e5ebbfb3fbfad7ef35ab1ce64897beeb5b49b6bf29adcf252db6acddee4165b84bf3cbe1b73fb6dbd17e70e75137eab29206903b41550fb66596fde3b5792ec24ef3593019a184d54b037159bfd29aa608f06f4c9621698e18c31af1262020dfc3c50ee244f1cc0f28e9c5339ac2ba8b40907da8304a445f4b08aa64cd87eba52abf5c73231');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, -7664949197362979644, 1772355602000000, 4045127365222794, NULL, 356, 0, 0, 0, 0, 0, 0, '\x6d9f4fd17a47e7ccc93d38ed03d0c9ef', 'fourth', NULL, '\x28b52ffd6101510015060074080ab1020a013d12160a08696e2d686f757365120473686f701a041a11616e7377657265642062792073746166663a19206f66205801620608928090cd066a0b08c5fdee880f10a89a9e6a820193017b22222c3630315430393a30303a3032a0018bc3b3ddd9e09707c20104d2010767656e65726963d80101188a22120889108ac3b3ddd9e0970715fc3e96902cd4e1afb9b062c3f0d3d5f31a7a75a95aff47286375d2aba362b09a6b46a1e4e01868c97985afe6347b14d603c4d46adb15110b');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, 5587629788345447149, 1772355603000000, 4045127365872572, NULL, 346, 0, 0, 0, 0, 0, 0, '\x6d9f4fd1be5bb79001c83e53bd28f870', 'fourth', NULL, '\x28b52ffd610147004d060094080aa7020a013d12160a08696e2d686f757365120473686f701a041a0a2073746166663a12206f66205802620608938090cd066a0c08c5fdee880f10f8c089a003820196017b227574686f7274616666222c362d30332d30315430393a30303a30a001bd97dbddd9e09707c20104d2010767656e65726963d8010318bc221208bb10bc97dbddd9e0970717fc3e96902c14e02fbab05dc350d3d59b4d7bf472849af6ca9e6a2c76f19c76aaf83cdcbf136d61328f00fb5bf45637b2538c39f070b2dcd56a795a100b');
INSERT INTO albums.messages VALUES (7545692133245200601, 6958797248404258816, -972173101348269535, -3168870596266901815, -3168870596266901815, -3168870596266901815, 5245495673210204317, 4045127366107986, 4045127366107989, NULL, 385, 0, 0, 0, 0, 0, 0, '\xcea5ed3a2958c42dd232dfd880700e09', 'fourth', NULL, '\x28b52ffd61017000fd050033881f6313193164b39b3266c6118d518c03462f86c43f8c8d568c578ed400471a6de0a1851943e19f8aa2b2602a811185274f9e6c4f7af37ec3f38741a82fbca9e0a6f89d6e9c8c248c58570a43c09049c0843e16d14266c06f4ce2a9993e1bf30bc9de5401b4d29c736580262ad89b8acda89e8255bf809809663863cc8b4b4c16fcd7a01c200c40d687dce991ccf80447f2f02da443fb22289fe5660037b4afea50317d73191c1d570f4731cb2071f7e55753c36f4a4ef44560c18f2201');
INSERT INTO albums.messages VALUES (7545692133245200601, 6958797248404258816, -972173101348269535, -3611428374485574687, -3611428374485574687, -3611428374485574687, 5245495673210204317, 4045127366701948, 4045127366701951, NULL, 359, 0, 0, 0, 0, 0, 0, '\x10d68b0699668dc2313703e8034c8be5', 'fourth', NULL, '\x28b52ffd61015400f5050084080ab4020a013d122a0a0965766f6c75120473686f701a17313535353031391a097368617265642069643a4a58016a0c08c6fdee880f10e0c0dbce0282017b7b226b6579222c2272656d6f74654a22416c74223a6e756c6c7d7d8a010f732e75707365727480e78dded9e09707c2010474657874d201d8010118ffe6221208fc10ffe68dded9e0970713fc3e26a3658744ceac3321e43b0fb79d7291a8b56733de026cd24b2cc013ae008a96bf20594065b61a9fab7399b70884f15124');
INSERT INTO albums.messages VALUES (7545692133245200601, 6958797248404258816, 9031195499254496488, 438613050745233654, 438613050745233654, 438613050745233654, 3924054059088350271, 4045127366897627, 4045127366897630, NULL, 354, 0, 0, 0, 0, 0, 0, '\xa51b37e657c0b31a853220040b2e5a29', 'fourth', NULL, '\x28b52ffd610151000d0600a4080aaf020a013d12380a0965766f6c75121773686f70402d7265667573696e671a1232300e7365636f6e6420676174657761793a0548656c6c6f4a58016a0c08c6fdee880f10f8e682ac038201637b226b6579222c2272656d6f74654a2222227d7d8a010f732e757073657274dfdf99ded9e09707c2010474657874d20112d8010118de221208db10400113fcd7a01c20ac5f5a0c946c12e91fb0a39c5e4e98824ee8e91505c9eeefb6bddad3dcd09012d9c68ecf779d153e4fc34bc870b248');
INSERT INTO albums.messages VALUES (7545692133245200601, 8883341473543094272, 474493762594999637, -1891343863465747779, -1891343863465747779, -1891343863465747779, -2599602939256253270, 4045127367335404, 4045127367335405, NULL, 229, 0, 0, 0, 0, 0, 0, '\x93f36912b734e36660b91a35f563e988', 'fourth', NULL, '\x28b52ffd2101d275050084080ab2010a013d12140a067477696c696f12042b3130301a042b3230301a03534d313a0548656c6c6f4a58016a0c08c7fdee880f10e0b7f79f0182013d7b22426f6479222c224622222c224d5322534d31222c22546f223a222b313030227d8a0108a001eebbb4ded9e09707aa01c2010474657874d201d8010118ed221208ec10edbbb4ded9e097070cfc3e96cec029e1503e9ded3e4a1f0858920161091df9e55ccdae6263b507524d9bfe07');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4788506259838219991, 4788506259838219991, 4788506259838219991, -4526452514735750505, 1772355600000000, 1798554570241062, NULL, 351, 3, 0, 0, 0, 0, 0, '\xf5b8cda5ec88fbd7dc8e35a0981e3072', 'acme', NULL, '\x28b52ffd61014e003d0500d346192313991e64b31b2b33e388c630e861a318b1d10a43f00804863b7ca84c3ae76bf7d663d688253cc406136460d2e85282175b5c80e282f043058753543819911e798aa46943da08fff0246da2a86c80bfcad794a456471a3dd2586c718c8119ce18f312222618fcd7a01c20ac2c9b160ba7aadfccc61fbf336a10c008f7aaddebc55822063bba41f8904f2992fcb6dd36bb50ce41370223c93f4063aa1cf3030a64956001');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, 5691919858357677027, 1772355604000000, 4045127367352357, NULL, 363, 0, 0, 0, 0, 0, 0, '\x6d9f4fd1eef8642b4c139eca5df5b782', 'fourth', NULL, '\x28b52ffd61015800dd060094090ab8020a013d12160a08696e2d686f757365120473686f701a041a067061757365643a0e206f6620948090cd066a0c08cacdd9d90610d8e0f79e038201a1017b226f6963796573225965733630315430393a30303a3034a001a6c0b5ded9e09707c201056f74686572d2010767656e65726963d80101e2010a0a03796573120359657318a5221208a79bf4cfedfd980310a5c0b5ded9e0970718fcbcef5cf8f2b53f38cd98aff454c5eaef912857d9822736c6a65387c9aa5172e77b80f5be9579fefce252201451705698a234771c8d7903f9a1d522116d14');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -8210453592265616092, -8210453592265616092, 8453604346520762227, -8210453592265616092, 1798727370917183, 1798727370917184, NULL, 284, 0, 0, 0, 0, 0, 0, '\xbebb051ddffa87844ccbd726120a4205', 'acme', NULL, '\x28b52ffd610109006d0400f4050ae9010a013d121a73686f701a08726573746f7265643a1074657874206f66204a08637573746f6d657258016a0c08cacdd9d9061098b4acb50382014f7b10c18af7cfedfdc20104d201027761d8010118c0221208bf10c08af7cfedfd980311fc3e969405fefc101d1cd59bf3ef1cb21337024d72ecb754865b8b180172205fab543fd883c09c5be43804');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, -8130357030632862488, 1798727371314654, 1798727371314655, 1798727371299751, 1055, 0, 0, 0, 1, 0, 0, '\x376f041e5597510b9d4b05a9d52d64af', 'acme', '\x008000000000000002010174776f', '\x28b52ffd61013401450800c3cf3297dfb3927ad36dfa8c7b99fddfe479565add77dbcdfbae1760f3820f5592149c24d6a6cd662733f5d8ec9ed6bc7bcebf627aea7d690c9395714336bb692188376662b3714483b47a8d62903ef343bd8c562cc20718304ca9f281412046ac91061110c9220393461a5bbe9021f98d49c20f151c4e5195329e5397dfac99eed36292e25ce673ebf3578ca9d9fbe9c9bb4f5f66fdf5d5d6eb9363dfbb3e7b5949b3d25e9bdc462ef80bea16b41ada9c411b036a2ffa628233de04ad86309a184d54b037b5c00c678c8161890914fc24cab85f7371803bbe0384011827a36162b18a5e28944a80ba3c113b3c2d5691de139855a8113713c12df15b9b8353b0dabcc49ce15a9a07');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, 4706662844261349791, 1798727371411280, 1798727371411281, 1798727371299751, 1059, 0, 0, 0, 1, 0, 0, '\x376f041e2a3d727e9caa3d82482396ed', 'acme', '\x00800000000000000301016c617465', '\x28b52ffd61013801450800f30e309f6b126bb2ff4d92e5c75cfbafedcd9656f7dd76f3beeb05d8bce043952405e6d7fd5a8e2d37fbdf769b97b4bf627aea7d690c9395014336bb996187306662b3714483b47a8d62903ef343bd8c562cc20718343841c5fdc0601023d688050b5940918149238d2d5fc890fcc624e1870a0ea7a84a198fc534977ceb8d7bc6df342bb93db7a5e79fb4a7b5e4a55697b6ccfad4a5de7557ff7b36b3efe7c54d6e2f21f80bea6673066d90d45e14c604677c8ad1c468a282bda9056638630cac889819fc48f9fa75d6c26b981d6c8bafa4318ce528e9c92c16d88b5aa58f32a65164005122ce18cc4307d3e9e8e8267cff9a480e8bc54554263af08f5ea4b45a5f62ce7089cd03');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -8100757555913222519, -8100757555913222519, 8453604346520762227, -8100757555913222519, 1798727372527255, 1798727372527256, NULL, 880, 0, 0, 0, 0, 1, 0, '\xb927caff9d286ac21186dc6821c58044', 'acme', NULL, '\x28b52ffd61013e00fd040064060a9e020a013d121673686f701a04646561643a0c206f6620422528033207657870697265644a08637573746f6d657258016a0c08cccdd9d90610d88bb5fb018201687b10d4c1dad0edfdc20105d201027761d801011898add9221208971098add9d0edfd980315fc3e969699b44a15729050d73918e966edd211a6959f9f82408c4f14f070754ff11e6529fef709fff948a00da0cf649b30a767390e01');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -8364113990130964624, -8364113990130964624, 8453604346520762227, -8364113990130964624, 1798727372645847, 1798727372645848, NULL, 284, 0, 0, 0, 0, 0, 0, '\x054bd2663569d9ce0918d71258591865', 'acme', NULL, '\x28b52ffd610109005d0400b4050ae9010a013d121a73686f701a0876616e69736865643a10206f66204a08637573746f6d657258016a0c08cccdd9d90610d8affbb30282014f7b10d9cbe0d0edfdc20104d201027761d8010118d8221208d710d8cbe0d0edfd980312fc3e969405fefc101d1cd59bf3ef1cb21337024d72ecb754865b8b180172205f2bddeac0e58d627fe68489ae28');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 6197206012129562410, 6197206012129562410, 8453604346520762227, 6197206012129562410, 1798727372923926, 1798727372923927, NULL, 289, 0, 0, 0, 0, 0, 0, '\x4f76f4c4d01630edd8daf24c643e550d', 'acme', NULL, '\x28b52ffd61010e00650400c4050aee010a013d121b73686f701a096469736d69737365643a11206f66204a08637573746f6d657258016a0c08cccdd9d90610f0fbc7b8038201517b1098c8f1d0edfdc20104d201027761d801011897221208961097c8f1d0edfd980312fc3e969405fefc141d1cfd9bf3f41cb26337025772ecf0ef0c571ac104a441be6662bb03f7371a58981323fad1');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, -6670835951190352498, 1798727371299749, 1798727371299751, 1798727371299751, 1074, 0, 0, 0, 1, 0, 0, '\x376f041e347b535c16f553904e2a6635', 'acme', '\x00800000000000000101016f6e65', '\x28b52ffd61014701050900031137bd73bc49f35e4d6eef69e79ad25cf9a7d57db7ddbcef7a01362ff850254941be5a93f663da6fcea7ae65bed96f7c7fc5f4d4fbd218262bd3836c76c3c2123eccc466e3880669f51ac5207de6877a19ad58840f3018398308194a29a5cac0d622462c982d2ee4104506231c59d8d2c104199834d2d8f2850cc96f4c127ea8e0708aaa94f1d86ce2dccb6cfbbde7fefd7f9b69e5579fdee3aff7c51f53b36a935eb26bbc494d92f92c7b3d4f92fed237b999fc759b228b16133868d9b86ccc3ff4993f81da8b8e4c70c69b0f0cc268623451c1ded402339c310646454c19fcbccab85f7371803bbe03a401cc0346148ae68b3b28e78806f80b7e712ecd9c7046a5f2218016cfcbc4557e1ad6465487b31cddb8d15956bb643027030a8801');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 7883119121947249856, -6759601827246135552, 1798727373158208, 1798727373158209, NULL, 252, 0, 0, 0, 0, 0, 0, '\x376f041e4a2f2281dfc78b004175eb75', 'acme', NULL, '\x28b52ffd2101d5ed030054050ac9010a013d121673686f701a041a036f6c643a0b206f66206f6c6458036a0b08cdcdd9d9061080a0b84b8201457b6f6c64142e686973746f7279c2eeffd0edfdc20104d201027761d8010118c1eeffd0edfd98030dfc028240ba2de6d6080c72164e633f10c9cae058c1d93b551dca06c0b6da08c59cd59d8305');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 7883119121947249856, 6540411176695273498, 1798727373158208, 1798727373158212, 1798727373158212, 998, 0, 0, 0, 0, 0, 1, '\x376f041e9a005b8976ac14f6d1fdf6b4', 'acme', '\x0101016f6c646572', '\x28b52ffd61018a000d050024060af5020a013d121673686f701a041a056f6c013d3a0d206f66204230066e6f5f75726c58036a0b08cdcdd9d9061080a0b84b8201b6686973746f72796e756c6c142eeeffd0edfdc201056d65646961d201027761d80101120718c4eeffd0edfd980316fcf69b73942a06b4a639b3ed70e94924b596629b952a46ac3327b0835210d6c0304b3cb19383cbc98d44c5cfaa350e00ef2d88b4dafc8b3955b57008');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, -2707016199716947702, 1798727373176109, 1798727373176111, NULL, 176, 2, 0, 0, 0, 0, 0, '\x376f041ef62d7b8dc1e8b734b419df9c', 'acme', NULL, '\x28b52ffd21019c5d030004050a7d0a013d121673686f701a041a0764656c657465644a08637573746f6d657258026a0b08cdcdd9d90610c8ebfc537801c8c081d1edfdc20104d20102776118affa80221208ad10affa80d1edfd980308fc3e968cbcbd709f4b208c8c9cb0c255adc2683919b4bc0c');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, 2204826110637929055, 1798727373205899, 1798727373205901, NULL, 292, 0, 0, 0, 0, 0, 0, '\x376f041ebbe02eca6bdf59e2d5cd0c6e', 'acme', NULL, '\x28b52ffd610111009d040004060af1010a013d121673686f701a041a0c657261736564206c617465723a14206f66204a08637573746f6d657258026a0b08cdcdd9d90610f88997628201587b6f7574108ee382d1edfdc20104d201027761188d2212088b108de382d1edfd980313fc3e968c05f1fc439293683837f6b9acdb37a26472e5f991860b27a1e820cb31837c5a4a0675a05056aba799335ccbd1');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 4069787822331965034, 1789554650953889823, 1772355600000000, 1798727373550843, 1798727373550843, 1101, 0, 0, 0, 1, 0, 0, '\x203d7734f84878abada05727edf6c14a', 'acme', '\x01008000000069a400100000000000000231300002', '\x28b52ffd61016401bd090033513696b439ff7f35e736776c4f6acfdc71a7dd7db7ddbcef7a01362ff850254901896ba94ff36fbb33254dd2937c73cc4f7cf7362fb53486c9ca20229bddd480472233b37144036614e365b462113ec2b0c18e4668a5d1faf4148cda3ae76bf7dea31e23d68b0432da4863cb1619921fcc1617a0b820fc50c1e114154e46b4479e181a1cc04449f2a5fef79ad6fc67b696e6ee3d367336c96af9e6bacc76ebfd4d92ef9c2fa9f7d6197f4f6dcfd7e4e6d54d6e0980c15ffd53ef6959f9c9c96d4b8ea3404cd30d67bca1f545b3471a8b2d8e3130c31963606bc40423fcfc57dcafb938c01d3f07d3d6e8c5135c3dc1039f2f2abb482361d79d3cbc6082fea05dc0691ae681a38d5c71c473a05acb472d907232588745f14a969b1a42c020e3cd0b009b4b3c454c4b15d96a7237e524040728d3540804');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -2767683042882566134, -2767683042882566134, 8453604346520762227, -2767683042882566134, 1798727374720148, 1798727374720149, NULL, 284, 0, 0, 0, 0, 0, 0, '\x9662dae5112bd1da0a20cf4b5fc4afc8', 'acme', NULL, '\x28b52ffd61010900550400a4050ae9010a013d121a73686f701a087265643a1074657874206f66204a08637573746f6d657258016a0c08cecdd9d90610a0acb2d70282014f7b109699dfd1edfdc20104d201027761d80101189522120894109599dfd1edfd980312fc3e969405fefc101d1cd59bf3ef1cb21337024d72ecb754865b8b180172205fab54bf1ef835694ce624417134');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 1202553269360890154, 1202553269360890154, 8453604346520762227, -1841594331117279, 1798727374926684, 1798727374926686, 1798727374926686, 1041, 0, 0, 0, 0, 0, 1, '\xd82afb0323caa3e87dd84938c0ef9d52', 'acme', '\x00800000000000000101016669727374206f662074776f', '\x28b52ffd6101cc008d050054070aa0030a013d121c73686f701a0a636f6c6c656374696e671a0c206f662074776f22013d280130023a147465784230066e6f5f75726c4a08637573746f6d657258016a0c08cecdd9d90610e0a6f0b9038201c131dfe6ebd1edfdc20105d201027761d801011218de221208dc10dee6ebd1edfd980316fc3e966bc075d42c77d8f616a9aa2ace6dd7eb806e2fde2b170660debd169b985870619c274e26fe4468c1818fca5f0324e5e5c59c925c8205');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 1202553269360890154, 1202553269360890154, 8453604346520762227, 1047892319157792024, 1798727374934589, 1798727374934590, NULL, 282, 0, 0, 0, 0, 0, 0, '\xd82afb03d3518ee2052cc524431db89d', 'acme', NULL, '\x28b52ffd61010700b50400a4060ae7010a013d121c73686f701a0a636f6c6c656374696e671a07626c6f636b65643a0f74657874206f66204a08637573746f6d657258016a0c08cecdd9d90610c8e4d2bd0382014d7b10bfa4ecd1edfdc20104d201027761d8010118be221208bd10bea4ecd1edfd980310fc3e969405fefc0c1d1cc59bf3ed1cb2f336024972ecee9c0cb712a1047220776b24bd32274c170e01');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -8578849400526709576, -8578849400526709576, 8453604346520762227, -8578849400526709576, 1798727374941362, 1798727374941363, NULL, 886, 0, 0, 1, 0, 0, 0, '\xbff35c4ad7e77859fadcb2dde4003cc4', 'acme', NULL, '\x28b52ffd61014400b50400e4050aa4020a013d121973686f701a0770656e64696e673a0f206f6620421c28014a08637573746f6d657258016a0c08cecdd9d90610d096f0c00382016e7b10b4d9ecd1edfdc20105d201027761d8010118b3221208b210b3d9ecd1edfd980315fc3e969681c14a73727031ed3ca7749db1d5910e966339d982181df4e3e10a9c62c0588aff71e33f97e2cc01b462f3cf995392dcd7');
INSERT INTO albums.messages VALUES (-4453206919829502022, -3815264095726338048, 3253122017415919553, -2674142887691091968, -2674142887691091968, -2674142887691091968, 6204983716469077152, 1772355600000000, 1798727374950714, 1798727374950714, 917, 0, 0, 0, 0, 0, 1, '\xd554bfee075cac0709a22cbdfb87c738', 'acme', '\x008000000000000001008000000069a40010000000000173686f7274', '\x28b52ffd61014b008d050084070aa4020a013d121d0a081205551a0a552d637573746f6d65721a0573686f727422013d280130024224280432066e6f5f75726c4a5801620608908090cd066a0c08cecdd9d90610a8f5aac50382017165787465726e616c327dbba2edd1edfdc20105d20104d801011218ba221208b910baa2edd1edfd980314fc3e1667c00b649fb135af7352ae58c01db170848f1a769237b7dc3481034c28e9080f05b9c1cb380c70aba0906668aff0b0d9e13309');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 4069787822331965034, -1757377831876061926, 1772355600000000, 1798727374958104, NULL, 322, 3, 0, 0, 0, 0, 0, '\x203d7734ab7b497e13d0177940b69892', 'acme', NULL, '\x28b52ffd6101310005050053c6172313991a64b39bac9971446318f4b0518cd868c5227c84c1071b36dcd498b6cef9dabdf778c28805e3828f44d0908149238d2d5c64487e305b5c80e282f043058753543819d11e79a6863ed2eaa566479a3dd2586c718c8119ce18f36a212618fcd7a01c20ac7cd96db088facb4fe4109dd6991169ce805caeb4865048b00d132be71cef04b33377ff72b0b5280d5710c49127f0a26c9b014a562d4501');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 4069787822331965034, -900935784802500287, 1772355600000000, 1798727374981754, NULL, 336, 3, 0, 0, 0, 0, 0, '\x203d7734c2e3720572a5e32ef2f06bf0', 'acme', NULL, '\x28b52ffd61013f001d05007346182313994364b31b4466c6118d61d0c3463162a3158bf011861f32247299b6cef9dabdf7e8c2880523e385267e908149238d2d5c64487e305b5c80e282f043058753543819d11e794ca0af37f49156486a77a4d9238dc516c71898e18c312f1d620218fcd7a01c20ac2cab150b99aadfdcc51fb033aa0e8f0aeeabdd79c564f63008ce6dc52f6f0a88f0bb3cdbd410d21b963ff2f533653c7ab50629a058b0b01c');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 4069787822331965034, 2667435110394054787, 1798727374994620, 1798727374994621, NULL, 457, 3, 0, 0, 0, 0, 0, '\x203d773485764c7b70ba0baccd49e169', 'acme', NULL, '\x28b52ffd6101b800c5060073c9222313192864b39b2866a67e1116f332ca318e680c831e368a21fcbd61f065b4a28ea3138bf011861f874851147e2a2926a792f44f4f6489c088c29327377f2a18ece1aacef9dabdf7be99fac59b5d02c9e114d0c734263262c1d49842071c323069a4b1858b0cc96f4c127ea8e0708a0a2723da234f6d6aea0ba30ca0d9238dc516c71898e18c31301a62021bfcd7a01c20ecf8251be9381e1d66886e92e2663b5bc0b319208c09207e79e954a095c3f6c8bf2ba20ae183fbe0807e9bbc3eef95ce10ecfb7d50ecc89645ebb7d132b7004a56390201');


--
-- Data for Name: names; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.names VALUES (-8164623290867449856, 3183472123270326470, 2636722697171661753, 4045127356311406, 2, '\xe6b38a31fbdff58e462636bde49213dc928bd3dc36e8fb9b', 'other', ' chat customer ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 3183472123270326470, -8060609175744582104, 4045127356892195, 1, '\x89a973287592273ce1c3b7216f2351227769c55756941a44', 'other', ' customer delayed ', NULL);
INSERT INTO albums.names VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045127360725921, 8, '\x22c38541d266187f4c92a79e8e3f98eecea39f936491a9c2', 'third', ' 7 customer ', NULL);
INSERT INTO albums.names VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045127362956563, 8, '\x22c38541d266187f4c92a79e8e3f98ee61364772710417fb', 'third', ' chat ', NULL);
INSERT INTO albums.names VALUES (6958797248404258816, 3292936204666069045, -2799341752566967582, 4045127363644546, 1, '\x8b05783d62b0ef05b9dfde2057df050b6ac0781354f37f07', 'third', ' 200 ', NULL);
INSERT INTO albums.names VALUES (5749513084197863424, -972173101348269535, -416486336649705122, 1772355601000000, 1, '\xbfb7512abcc60870e8ae35a29b24bd5f61364772710417fb', 'fourth', ' chat ', NULL);
INSERT INTO albums.names VALUES (6958797248404258816, -972173101348269535, -3168870596266901815, 4045127366107986, 1, '\x0109110682ac77a2dc606b7dcb8b87b0c9326f985991e1b4', 'fourth', ' 15550100 987650100 ', NULL);
INSERT INTO albums.names VALUES (6958797248404258816, -972173101348269535, -3611428374485574687, 4045127366701948, 1, '\x10d68b06694f599bed523cb32dd0d2a29637289af87cd268', 'fourth', ' 15550199 ', NULL);
INSERT INTO albums.names VALUES (6958797248404258816, 9031195499254496488, 438613050745233654, 4045127366897627, 1, '\x6ee13874d6ff9e0887e7c053682696686ac0781354f37f07', 'fourth', ' 200 ', NULL);
INSERT INTO albums.names VALUES (8883341473543094272, 474493762594999637, -1891343863465747779, 4045127367335404, 1, '\x93f36912c9df5b270fd4591ff350ef99e8721fcccfdfcf91', 'fourth', ' 200 ', NULL);
INSERT INTO albums.names VALUES (-2531714981103271936, 4054541574312662116, 4788506259838219991, 1772355600000000, 1, '\xf5b8cda56eee3ada62a7e0306a24882b60adad909d210fa3', 'acme', ' 6 customer ', '\x437573746f6d6572');
INSERT INTO albums.names VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045127364000000, 5, '\x6d9f4fd1600f42062423d70e4d7b5c3e61364772710417fb', 'fourth', ' chat ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -8210453592265616092, 1798727370917183, 1, '\xbebb051d910c0e7d70c57c041b52d159c3f8fdce3a32f303', 'acme', ' customer restored ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798727371411280, 3, '\x376f041ec9a16f35f1ad1d10463121f4928bd3dc36e8fb9b', 'acme', ' chat customer ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -8100757555913222519, 1798727372527255, 1, '\xb927caff0520b172d0184223c70aa9794b77876d15b232e4', 'acme', ' customer dead ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -8364113990130964624, 1798727372645847, 1, '\x054bd26605beec7ef866470a213b1d8e3653e88fb106aa65', 'acme', ' customer vanished ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, 6197206012129562410, 1798727372923926, 1, '\x4f76f4c46417074b8c981f0953b1c1c926daceb6674cc4d6', 'acme', ' customer dismissed ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798727373205899, 4, '\x376f041ec9a16f35f1ad1d10463121f461364772710417fb', 'acme', ' chat ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -2767683042882566134, 1798727374720148, 1, '\x9662dae56bc29722c7945833267a57bcf380de5f9129b415', 'acme', ' customer released ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, 1202553269360890154, 1798727374934589, 2, '\xd82afb036a24fc444029ae3a96225dcebf571f28be5e88e9', 'acme', ' collecting customer ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -8578849400526709576, 1798727374941362, 1, '\xbff35c4ac44f9de918c28127b7d64f26881acfb59dfba683', 'acme', ' customer pending ', NULL);
INSERT INTO albums.names VALUES (-3815264095726338048, 3253122017415919553, -2674142887691091968, 1772355600000000, 1, '\xd554bfee53c5436f9ab0f612c0bc0a3f4e2c09b877d1f5c6', 'acme', ' ucustomer ', NULL);
INSERT INTO albums.names VALUES (-2531714981103271936, 4054541574312662116, 4069787822331965034, 1798727374994620, 4, '\x203d7734f1270a445beb68a0246caf41117afcf58acdf56b', 'acme', ' 7 customer ', '\x437573746f6d6572');


--
-- Data for Name: never_updated; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.never_updated VALUES (1);


--
-- Data for Name: pauses; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.pauses VALUES (4045130965872571, 4045130965872571, '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth', 'bot');


--
-- Data for Name: people; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.people VALUES (5594236501732979960, '\x7fff6199e02a5fbf609e4a2fd85dcfa2', 'third', '\xa3006965766f6c7574696f6e016473686f7002817232303040732e77686174736170702e6e6574');
INSERT INTO albums.people VALUES (-6666134463071324005, '\xd0e3c9329faad898b132635b3cbad4c8', 'fourth', '\xa3006965766f6c7574696f6e016473686f70028277313535353031303040732e77686174736170702e6e65746d393837363530313030406c6964');
INSERT INTO albums.people VALUES (7840708522321238639, '\xd0e3c9329faad898b132635b3cbad4c8', 'fourth', '\xa3006965766f6c7574696f6e016473686f70028277313535353031303040732e77686174736170702e6e65746d393837363530313030406c6964');
INSERT INTO albums.people VALUES (1583551464712734299, '\x3ab6369bbdf0b7cea003dad704e073a9', 'fourth', '\xa3006965766f6c7574696f6e016473686f70028177313535353031393940732e77686174736170702e6e6574');
INSERT INTO albums.people VALUES (-7885167659962611988, '\x17da8094f0ee04e9b6758774899d6b70', 'fourth', '\xa3006965766f6c7574696f6e017773686f704065766f6c7574696f6e2d7265667573696e6702817232303040732e77686174736170702e6e6574');


--
-- Data for Name: probes; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.probes VALUES (1, 1798727375279698);


--
-- Data for Name: purges; Type: TABLE DATA; Schema: albums; Owner: -
--



--
-- Data for Name: reply_counts; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.reply_counts VALUES (4045130964655570, 1, '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth');
INSERT INTO albums.reply_counts VALUES (4045130965101087, 1, '\xbfb7512abcc60870e8ae35a29b24bd5f', 'fourth');
INSERT INTO albums.reply_counts VALUES (4045130967322187, 1, '\x6ee13874d6ff9e0887e7c05368269668', 'fourth');


--
-- Data for Name: restores; Type: TABLE DATA; Schema: albums; Owner: -
--



--
-- Data for Name: reviews; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.reviews VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045127358120577, NULL, 0, 5, '\x22c3854106ad835752fc4fa07e511a4e', '\x22c38541ce44c3960c22dcf5d2692681', 'third', 'bot', '\xa6005022c3854106ad835752fc4fa07e511a4e018204a2005022c38541ce44c3960c22dcf5d26926810163626f7402a30068696e2d686f757365016473686f70026463686174031b000e5f059b40828105815022c38541a1afb90e2e215beda8c6ac90065022c38541ce44c3960c22dcf5d2692681');
INSERT INTO albums.reviews VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045127362881697, 4045127362900389, 1, 1, '\x22c38541f7b97cf2817638c5b704b109', '\x22c38541ebc9aaa155f4a94a4e081212', 'third', '', '\xa5005022c38541f7b97cf2817638c5b704b109018200a1005022c38541ebc9aaa155f4a94a4e08121202a30068696e2d686f757365016473686f70026463686174031b000e5f059b8928a104a30063626f740163776879021b000e5f059b8971a5');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, -8210453592265616092, 1798727371063943, NULL, 0, 4, '\xbebb051df179ef6436542869fa42160f', '\xbebb051d162bbe74834cd5bb51911085', 'acme', 'bot', '\xa50050bebb051df179ef6436542869fa42160f018203a20050bebb051d162bbe74834cd5bb519110850163626f7402a300687768617473617070016473686f700268726573746f726564031b000663eeda0002870650bebb051d162bbe74834cd5bb51911085');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798727372477767, NULL, 0, 1, '\x376f041edb717ae064387c4039fc957d', '\x376f041e097412fe0a4ccb6252bd1a0d', 'acme', '', '\xa40050376f041edb717ae064387c4039fc957d018200a10050376f041e097412fe0a4ccb6252bd1a0d02a300687768617473617070016473686f70026463686174031b000663eeda159547');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798727371436745, 1798727372514923, 1, 2, '\x376f041e94e9a9a18b24fb8cb31c14ca', '\x376f041efc7805deca38f4910b4291d9', 'acme', '', '\xa50050376f041e94e9a9a18b24fb8cb31c14ca018201a10050376f041efc7805deca38f4910b4291d902a300687768617473617070016473686f70026463686174031b000663eeda05b2c904a201696c6f6f6b6564206174021b000663eeda16266b');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, -8364113990130964624, 1798727372885322, NULL, 0, 3, '\x054bd266965c67724b4380d1b9d4cca5', '\x054bd26681853dbf192faab80cdc846f', 'acme', 'bot', '\xa50050054bd266965c67724b4380d1b9d4cca5018202a20050054bd26681853dbf192faab80cdc846f0163626f7402a300687768617473617070016473686f70026876616e6973686564031b000663eeda1bcd4a0650054bd26681853dbf192faab80cdc846f');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, 6197206012129562410, 1798727373088351, 1798727373128030, 1, 3, '\x4f76f4c432a371c2392a87fdb05080d8', '\x4f76f4c4c4200ad4d4a5d395bafe5d85', 'acme', 'bot', '\xa600504f76f4c432a371c2392a87fdb05080d8018202a200504f76f4c4c4200ad4d4a5d395bafe5d850163626f7402a300687768617473617070016473686f7002696469736d6973736564031b000663eeda1ee65f04a201696c6f6f6b6564206174021b000663eeda1f815e06504f76f4c4c4200ad4d4a5d395bafe5d85');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, -2767683042882566134, 1798727374908678, 1798727375072481, 1, 3, '\x9662dae54d364497ca2121119b1b4805', '\x9662dae58c012a39e48cd4319e98beff', 'acme', 'bot', '\xa600509662dae54d364497ca2121119b1b4805018202a200509662dae58c012a39e48cd4319e98beff0163626f7402a300687768617473617070016473686f70026872656c6561736564031b000663eeda3aad0604a30063626f7401696c6f6f6b6564206174021b000663eeda3d2ce106509662dae58c012a39e48cd4319e98beff');


--
-- Data for Name: scrubs; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.scrubs VALUES (1, 1, 0);


--
-- Data for Name: settings_head; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.settings_head VALUES (1, 4045127369225042);


--
-- Data for Name: shared_watermark; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.shared_watermark VALUES (1, '\xa5001b000663eeda39b6b0011b000663eeda39b6b0021b000663eed9fcb32e031b000663eedd903a2e04f4');


--
-- Data for Name: source_watermarks; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.source_watermarks VALUES ('acme', 'bot', '\xa5001b000663eeda02a8e8011b000663eed668e640021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('acme', 'line', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'evolution', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'evolution-refusing', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'generic', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'generic-busy', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'twilio', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('other', 'bot', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('other', 'line', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('other', 'wa', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'evolution', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'generic', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'meta', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'twilio', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'waha', '\xa5001b000663eeda02a8e8011b000663eeda02a8e8021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('acme', 'wa', '\xa5001b000663eeda156a6d011b000663eeda156a6d021b000663eed9fcb32e031b000663eedd903a2e04f5');
INSERT INTO albums.source_watermarks VALUES ('acme', 'polled', '\xa5001b000663eeda39b6b0011b000663eeda39b6b0021b000663eed9fcb32e031b000663eed9fcf91b04f4');


--
-- Data for Name: stored_workspaces; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.stored_workspaces VALUES (4045127363991928, 4045127363993361, 0, 0, 0, 'fourth', '\x0a06666f7572746810f8b2e8dcd9e0970722ee0868e61d73bbfd3e1e8cfbd97fca3d63018406ec944254d9b510342926e4b66724a0e36cf0cc59209d7048ed8ec85e09b88140daa781674006deb0927445e397180b0026c1fe185cf4a94aa071fd09d9e176c9a45adfd63c0a443be11bb0e1972769dd803829f7e2020b3ee6dbee1657cf295ac17218553c879f6957a4dd535cd8c2e6a79400da379392cce385d92e93141cc3c3ad9210d659128f486867bf2819b3609d773e14fbd50b22ee862287a1666780ccb40d010995eb169c0c88b089e611b809ebd18d900609687d613685d60adbe4539b5b995a6439cfa1d5dc334665b9be92afbfb5b53e97de6b30fb5b08d3e362be66e69c29c14c1390e82488ec0f4143d9eceadcc5bee645dcb0b612db96ea641c1f3a52df12d778e7e660227db134edd03c0f6004cb5dbb66348440e30896d9dd18bbd3e6dc48b563634ff0cb18030de8fccd77096fae46894540a90f8c965e1ecd127db2f1505f1e0fe0b69fd3dd25c26f87713b8a10c6882baf38be72178c4c02f6c6752bacaa7bca860bf92a8ba458ed61d587d65a338d5f6e2e47f7d1abab33dd63d6468ea66749b6a7fa3237b1fe932e6b998f0517bb1b569c7f87f0a7b5070fc1da7d7e7c2e42ed8db34601cc14dd71e2adc31b187510b857edc966b4bc19af4a8e023068f2b10180ae8749a00ccf3a047a015aefe436c7ea4f697d36b079760d0f440c86cbaa3ea7cc612277cde8931fcbe9685977ce5fdf8a0690928cc064f19a0297f37d7ce97cf0af73641cf195628c2e425da91dc8f38aa79e517099888d037d4a7f5a53fa18f366339f44c9998a6ef1e98f78b690eee72e4aced469a6fb91613e434fa9dfe8251ba96989d3b71d21c5cd000c22c61257493d64071b660806d43727381144884a78af57df602ca144c6f20692f98f2dfd021e63564b1c5ef9d04154a84e58f88f9dd78dbb54f6f9e76515f892eff0c521b2e9c50e6e4fa16cc4c98e2d084df8afbc76534f6de3b0b49564149c597420c2a9a2fbb0f7faa0eec79bbad4e70b20a259da2f39e466d9a938b969cd77d1ac3513bff03814b68abd2a15554a8abc2737aa9a877f32d57535bb9a9241ff7d819786de9355c163e93eb796045829a8ced029f56b2413562f1749e0c255a53a43d9e209ecd472c2f150766fb445a01d901571e9a3ded88c4fbc496a215f84c97771dbafb53a5d3bde9746c97d396227fa0af75400ec147544d8f371d6ba839f369cfe166f3e893a842a4305b9b706b914e0d3f3ff48f7f05e7bb6e1419331e6502eca0554c2c6f38e5cd46a861cdc727f6ba24256291d6142e6dfc2d84579cc5475bdf9f213b29e660eca0be744aab8d7916669510ccfeef9a7a786b8cd982f3427470d516574520ce69d25772e35a7fc02e8c6ac14e3f9396d0f53b92ade18db8b8bf5d2d4e32cbd122436f6e4fab430ab490e004d9c7d2748628a1bc12e5378bbc31aabda38352a1c610bcf457e27d0ebb529a719b45f661d8c52ecb7259a0439c54d2f1144659fee57446bb8b8a95a13a6a4071d73903127692d5bcdf9659d3be37ed986360b680faf7f474657c62e129d07d70beb5f8fcc726787cf99a8d62ac30668e61d73bbfd3e1e57427a713a8d906f77c3e5ed4e9558ea00b5502e4255b5a61dc0a28ffe486e5e2f8dc60347a789ea1033946527c1957fade5b144f2d3a0c7c78810f37624092fc032aea29d0b391d324d3473b2bb2779f1ed253857a73e8778d624aa5cc3e917710722154d19ce22896a26fe2631a4751d9a951ccd43cbd417050aa307a2d0da96ff5217993d671316bc34c7020e4dbd940d5e853a26e93e42ddcb0c69e00d081e999cbfd396f3736e8a76b36b14fe240d322faea20282e1df85e9ea3f2a7501f2451d9c1898217c24f59f3a8ec9cecc6680e20d815076d2b5d75dae696639579c6a30210b5d89c3123420054ee070919b19f0a36dbc6bb15fb0670d57b98b3df800c1116d213252653bb223301db5ca5e6efabf594f51063361e468f502cb8130b12fed4fd1adaae8aabd57363b638bf3ebfbfebea4ec18c48848a44566d02579bb0f664b1f94b5f29f6621ac95b5a429dbfa44be034d4a57820991a5e6c9316f8a5bc894ae07bed8c4611b262f243d0a6a0851eb57d3ef7c5167a9dd3eac6e72a228438b05fa8c77f70eb85bb4bf6cc818789ac7ecb176de4bead5aa563165f95167a0906f38ce2a98340768ea79438d272b5160610ee3becf2f183e14c1fb3160bec0ef1f7e6536648c3f5ed3d2e75a31757ddfabb5b014a933f7f0cec4f05319a8fa29b1979de2c77d8c2c36184c162fe3e544bab2d519ac4bcfd527352b7a5fae2971c8b98528cad7cfa21ea4e571566a807c72c8623d80e84a41d79e6c45a9c94a034b8654f23b001196c495218e0e5bf6dac53da7a7319d6dddb7ac2f54e6a494379b3eab4044d02fe2f46f669a94315cced179e8d884e1247e78ac700e6580bc6d0411ab9594b397ea1d4a00c71afe4c57d3f6af1c413ba4097bf34b98f489c2d6f841c6aaae4790ad153c15512cca439b509331279b48653c1ce2b4e0c9d312ad0c7385e44c04d705311ce0628305b2660557a79098d242d6445b8ac223559a6c759aefa0a5c91fb6c7f919733f56e5ed11cec449a20bd3b3af9f93df21cffe9c72e51a999b1f86705d4e26f45ccb4c4f221aceb7e53790fb120c8effc6b9ad587b83876649fd9ba6431e18c7aac8daa66b56309e0e1709c504a35c1bd1140ca24f241f6ddbc0cf7624b33d63f92df2767a9261e875c9');
INSERT INTO albums.stored_workspaces VALUES (4045127363950979, 4045127369225042, 4045127363950979, 8736491880604899343, 0, 'deleted', '\x0a0764656c657465641083f3e5dcd9e097071883f3e5dcd9e097073083f3e5dcd9e09707');


--
-- Data for Name: threads; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.threads VALUES (4045127357314733, '\x22c38541d266187f4c92a79e8e3f98ee', '\x22c385415fc6cfd636ae76be92e47080', 0, 0);
INSERT INTO albums.threads VALUES (4045127357696926, '\x22c38541d266187f4c92a79e8e3f98ee', '\x22c3854181d53148efc6b05c3ec45da4', 0, 0);
INSERT INTO albums.threads VALUES (4045127358151082, '\x22c38541d266187f4c92a79e8e3f98ee', '\x22c38541120dde6e6898f18031cba6c6', 0, 0);
INSERT INTO albums.threads VALUES (4045127360725921, '\x22c38541d266187f4c92a79e8e3f98ee', '\x22c385416ff4d0fe9654b9d40f2d8d74', 0, 0);
INSERT INTO albums.threads VALUES (0, '\x6d9f4fd1600f42062423d70e4d7b5c3e', '\x6d9f4fd1600f42062423d70e4d7b5c3e', 1772355603000000, 4045127365872572);


--
-- Data for Name: tombstones; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.tombstones VALUES ('\x22c38541326c8676e3f6974ce4987346', 'third', 1, NULL);
INSERT INTO albums.tombstones VALUES ('\x13e7bc096d44f76e1b26ef8100a2cca4', 'acme', 1, NULL);
INSERT INTO albums.tombstones VALUES ('\x13e7bc09ecaaee1c76e0bf4195221bfa', 'acme', 1, NULL);


--
-- Data for Name: turns; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.turns VALUES (-8164623290867449856, 3183472123270326470, 2636722697171661753, 4045127356270932, 4045130956852440, 0, NULL, NULL, 3, 2, '\xe6b38a314f97952abdaffb473fa5cc2d', '\xe6b38a31fbdff58e462636bde49213dc', 'other', 'bot', '\xad00656f746865720163626f7402a300687768617473617070016473686f700264636861740350e6b38a31fbdff58e462636bde49213dc0450e6b38a31fbdff58e462636bde49213dc056277610682a70050e6b38a314f97952abdaffb473fa5cc2d011b000e5f059b244954021b000e5f059b244953031b000e5f059b24fdca04190334081b000e5f059b24fdca0a821b000e5f059b2449531b000e5f059b244954a70050e6b38a31eaa6f107dcbf53aac9568af5011b000e5f059b24e76f021b000e5f059b24e76e031b000e5f059b26a5b204190597081b000e5f059b279f9b0a821b000e5f059b24e76e1b000e5f059b24e76f0703081b000e5f0671c0ccd8091b000e5f059b2d28d80a1b000e5f059b282c520ba2000101010ca1001b76c579643a4519f7');
INSERT INTO albums.turns VALUES (-8164623290867449856, 3183472123270326470, -8060609175744582104, 4045127356892196, 4045130957268981, 4045127356892196, NULL, NULL, 1, 1, '\x89a97328c9f90faf1d3a0c33a7a8c4d7', '\x89a973287592273ce1c3b7216f235122', 'other', 'bot', '\xae00656f746865720163626f7402a300687768617473617070016473686f70026764656c61796564035089a973287592273ce1c3b7216f235122045089a973287592273ce1c3b7216f235122056277610681a7005089a97328c9f90faf1d3a0c33a7a8c4d7011b000e5f059b2dc424021b000e5f059b2dc423031b000e5f059b2e60df0419033f081b000e5f059b2e60df0a821b000e5f059b2dc4231b000e5f059b2dc4240701081b000e5f0671c727f5091b000e5f059b3383f50a1b000e5f059b2fe77f0ba400010101031b000e5f059b3383f5051b000e5f0671c727f50ca1001b2b633393d7ff785e0e6462757379');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045127357301809, NULL, NULL, NULL, NULL, 4, 2, '\x22c38541c90c6d4934f060166b8e505a', '\x22c385415fc6cfd636ae76be92e47080', 'third', 'bot', '\xae006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c385415fc6cfd636ae76be92e47080056767656e657269630682a7005022c38541c90c6d4934f060166b8e505a011b000e5f059b340431021b000e5f059b340430031b000e5f059b344be104190624081b000e5f059b344be10a821b000e5f059b3404301b000e5f059b340431a7005022c385417d77670d95d70f3a79b20448011b000e5f059b3436ae021b000e5f059b3436ad031b000e5f059b34ab1e0419038b081b000e5f059b34ab1e0a821b000e5f059b3436ad1b000e5f059b3436ae0704091b000e5f059b39c0630a1b000e5f059b3631be0ba2000101010ca1001bec4c0084940adbd50da2001b000e5f059b39a00401020f6d77686174207761732073656e74');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045127357689952, NULL, NULL, NULL, NULL, 6, 2, '\x22c38541ce44c3960c22dcf5d2692681', '\x22c3854181d53148efc6b05c3ec45da4', 'third', 'bot', '\xaf006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c3854181d53148efc6b05c3ec45da4056767656e657269630682a7005022c38541ce44c3960c22dcf5d2692681011b000e5f059b39f060021b000e5f059b39f05f031b000e5f059b3a1f5f04190636081b000e5f059b3a1f5f0a821b000e5f059b39f05f1b000e5f059b39f060a7005022c38541a1afb90e2e215beda8c6ac90011b000e5f059b3a0b9f021b000e5f059b3a0b9e031b000e5f059b3a6aeb0419039d081b000e5f059b3a6aeb0a821b000e5f059b3a0b9e1b000e5f059b3a0b9f0706091b000e5f059b4082810a1b000e5f059b3bf18b0ba2000101010ca1001b9f33617de186b1390da2001b000e5f059b40575701010e6d77686174207761732073656e740f6d77686174207761732073656e74');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045127358140746, 4045130958471677, 0, NULL, NULL, 3, 2, '\x22c3854177720854e381cb060985a071', '\x22c38541120dde6e6898f18031cba6c6', 'third', 'bot', '\xae006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c38541120dde6e6898f18031cba6c6056767656e657269630682a7005022c3854177720854e381cb060985a071011b000e5f059b40d14a021b000e5f059b40d149031b000e5f059b411a4504190634081b000e5f059b411a450a821b000e5f059b40d1491b000e5f059b40d14aa7005022c38541a20f047356622899bbe28785011b000e5f059b40f9ab021b000e5f059b40f9aa031b000e5f059b41981c0419039b081b000e5f059b41981c0a821b000e5f059b40f9aa1b000e5f059b40f9ab0703081b000e5f0671d981fd091b000e5f059b45ddfd0a1b000e5f059b431ebc0ba2000101010ca1001bcad3696b7789e7440da2001b000e5f059b4606dc0100');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045127358491340, NULL, NULL, NULL, NULL, 4, 1, '\x22c38541982564de7303a9e4a595d810', '\x22c385416ff4d0fe9654b9d40f2d8d74', 'third', 'bot', '\xac006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c385416ff4d0fe9654b9d40f2d8d74056767656e657269630681a7005022c38541982564de7303a9e4a595d810011b000e5f059b462acc021b000e5f059b462acb031b000e5f059b6788b9041903c7081b000e5f059b6788b90a821b000e5f059b462acb1b000e5f059b462acc0704091b000e5f059b6802510a1b000e5f059b6788b90ba2000101010ca1001b4b688077e7dcbd67');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045127360725922, NULL, 4045127360725922, NULL, NULL, 2, 1, '\x22c38541ebc9aaa155f4a94a4e081212', '\x22c385416ff4d0fe9654b9d40f2d8d74', 'third', 'bot', '\xaa006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c385416ff4d0fe9654b9d40f2d8d740681a7005022c38541ebc9aaa155f4a94a4e081212011b000e5f059b6843a2021b000e5f059b6843a1031b000e5f059b8971a5041903c7081b000e5f059b8971a50a821b000e5f059b6843a11b000e5f059b6843a20702091b000e5f059b8971a50a1b000e5f059b8971a510a300030163776879021b000e5f059b8971a5');
INSERT INTO albums.turns VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045127364132490, NULL, NULL, NULL, NULL, 4, 1, '\x6d9f4fd1ef712dac65c6c8257d0ff2c3', '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth', 'bot', '\xae0066666f757274680163626f7402a30068696e2d686f757365016473686f7002646368617403506d9f4fd1600f42062423d70e4d7b5c3e04506d9f4fd1600f42062423d70e4d7b5c3e056767656e657269630681a700506d9f4fd1ef712dac65c6c8257d0ff2c3011b000e5f059b9c3e8a021b00064bf2b2036640031b000e5f059b9cd4f204190363081b000e5f059b9cd4f20a821b00064bf2b20366401b000e5f059b9c3e8a0704091b000e5f059ba5832b0a1b000e5f059b9e5b920ba2000101010ca2001bb43a6d5f01903b5405f50da2001b000e5f059ba5142101020f69416e20616e73776572');
INSERT INTO albums.turns VALUES (5749513084197863424, -972173101348269535, -416486336649705122, 4045127364677172, 4045130965176445, 0, NULL, NULL, 9, 1, '\xbfb7512a0bffb1be3fad4b031fc7eb5d', '\xbfb7512abcc60870e8ae35a29b24bd5f', 'fourth', 'bot', '\xb10066666f757274680163626f7402a3006462757379016473686f700264636861740350bfb7512abcc60870e8ae35a29b24bd5f0450bfb7512abcc60870e8ae35a29b24bd5f056c67656e657269632d627573790681a70050bfb7512a0bffb1be3fad4b031fc7eb5d011b000e5f059ba48e34021b00064bf2b2036640031b000e5f059ba4d3960419037a081b000e5f059ba4d3960a821b00064bf2b20366401b000e5f059ba48e340709081b000e5f06723fd07d091b000e5f059bac2c7d0a1b000e5f059ba65a360ba2000101010ca2001b6fe4d7cec2b820d405f50da2001b000e5f059bab873501030e78197468652070726f766964657220616e737765726564203432390f69416e20616e737765721818a8018158bda300828201a100a300a400782d666f757274682f63372f343034353132373336352d3737613062316264646535346633326665323562363333330119028202784034313634363936333266373263393338633162333532333032326463663331383333393331373133396266636436336538323261613735393231313464316166036a696d6167652f6a706567016a696d6167652f6a70656702608200a10069416e20616e7377657203f50450bfb7512a04fd5e97647aa2445bc18306020003f504f4061b000e5f059baa6666071b5df4d7baab29907c080009a1091b000e5f059bab061f');
INSERT INTO albums.turns VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045127365222794, NULL, NULL, NULL, NULL, 7, 1, '\x6d9f4fd1f2faaa8ba353377800f8ea76', '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth', 'bot', '\xae0066666f757274680163626f7402a30068696e2d686f757365016473686f7002646368617403506d9f4fd1600f42062423d70e4d7b5c3e04506d9f4fd1600f42062423d70e4d7b5c3e056767656e657269630681a700506d9f4fd1f2faaa8ba353377800f8ea76011b000e5f059bace18a021b00064bf2b212a880031b000e5f059bad71750419038c081b000e5f059bad71750a821b00064bf2b212a8801b000e5f059bace18a0707091b000e5f059bba35c40a1b000e5f059baef8150ba2000101000ca4001b0a7d8df827c3c6f7011b000e5f059bb6f1d1030104f50e781d61206d656d626572206f6620737461666620616e73776572656420697415f5');
INSERT INTO albums.turns VALUES (6958797248404258816, -972173101348269535, -3168870596266901815, 4045127366107989, NULL, NULL, NULL, NULL, 4, 1, '\xcea5ed3a31b88b81569c7c2b1a38a1d0', '\x0109110682ac77a2dc606b7dcb8b87b0', 'fourth', 'bot', '\xac0066666f757274680163626f7402a3006965766f6c7574696f6e016473686f700277313535353031303040732e77686174736170702e6e657403500109110682ac77a2dc606b7dcb8b87b004500109110682ac77a2dc606b7dcb8b87b0056965766f6c7574696f6e0681a70050cea5ed3a31b88b81569c7c2b1a38a1d0011b000e5f059bba6355021b000e5f059bba6352031b000e5f059bbac79d041903a9081b000e5f059bbac79d0a821b000e5f059bba63521b000e5f059bba63550704091b000e5f059bc339670a1b000e5f059bbc4e3d0ba2000101010ca1001bf833239e5fe60de4');
INSERT INTO albums.turns VALUES (6958797248404258816, -972173101348269535, -3611428374485574687, 4045127366701951, NULL, NULL, NULL, NULL, 4, 1, '\x10d68b06dd8603c61dc333ed11fc0173', '\x10d68b06694f599bed523cb32dd0d2a2', 'fourth', 'bot', '\xac0066666f757274680163626f7402a3006965766f6c7574696f6e016473686f700277313535353031393940732e77686174736170702e6e6574035010d68b06694f599bed523cb32dd0d2a2045010d68b06694f599bed523cb32dd0d2a2056965766f6c7574696f6e0681a7005010d68b06dd8603c61dc333ed11fc0173011b000e5f059bc3737f021b000e5f059bc3737c031b000e5f059bc419d50419038f081b000e5f059bc419d50a821b000e5f059bc3737c1b000e5f059bc3737f0704091b000e5f059bc6396a0a1b000e5f059bc5a0750ba2000101010ca1001ba51b65b22d11d91b');
INSERT INTO albums.turns VALUES (6958797248404258816, 9031195499254496488, 438613050745233654, 4045127366897630, NULL, NULL, NULL, NULL, 5, 1, '\xa51b37e6869d6c8205c1129fd13a74ce', '\x6ee13874d6ff9e0887e7c05368269668', 'fourth', 'bot', '\xb00066666f757274680163626f7402a3006965766f6c7574696f6e017773686f704065766f6c7574696f6e2d7265667573696e67027232303040732e77686174736170702e6e657403506ee13874d6ff9e0887e7c0536826966804506ee13874d6ff9e0887e7c05368269668057265766f6c7574696f6e2d7265667573696e670681a70050a51b37e6869d6c8205c1129fd13a74ce011b000e5f059bc66fde021b000e5f059bc66fdb031b000e5f059bc6c0630419038a081b000e5f059bc6c0630a821b000e5f059bc66fdb1b000e5f059bc66fde0705091b000e5f059bcdcba30a1b000e5f059bc847030ba2000101010ca2001b3e17ef89d70140d205f50da2001b000e5f059bccea4b01030e78197468652070726f766964657220616e737765726564203430310f6a4e657665722073656e741818a801815826a300818200a1006a4e657665722073656e7403f50450a51b37e657c0b31a853220040b2e5a29020003f404f4061b000e5f059bccc978071bbd914b605ab3fbdc080309a0');
INSERT INTO albums.turns VALUES (8883341473543094272, 474493762594999637, -1891343863465747779, 4045127367335405, NULL, NULL, NULL, NULL, 4, 1, '\x93f36912fece59ad8b8b5f46f5f26c9c', '\x93f36912c9df5b270fd4591ff350ef99', 'fourth', 'bot', '\xac0066666f757274680163626f7402a300667477696c696f01642b31303002642b323030035093f36912c9df5b270fd4591ff350ef99045093f36912c9df5b270fd4591ff350ef9905667477696c696f0681a7005093f36912fece59ad8b8b5f46f5f26c9c011b000e5f059bcd1ded021b000e5f059bcd1dec031b000e5f059bcd893d0419030d081b000e5f059bcd893d0a821b000e5f059bcd1dec1b000e5f059bcd1ded0704091b000e5f059bd29a900a1b000e5f059bcf0fdd0ba2000101010ca1001bc6a4df4cdc04858d');
INSERT INTO albums.turns VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045127367352357, 4045130965872571, 4045127367352357, NULL, NULL, 8, 1, '\x6d9f4fd1e03643e5f18eaa86338e9b71', '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth', 'bot', '\xaa0066666f757274680163626f7402a30068696e2d686f757365016473686f7002646368617403506d9f4fd1600f42062423d70e4d7b5c3e04506d9f4fd1600f42062423d70e4d7b5c3e056767656e657269630681a800506d9f4fd1e03643e5f18eaa86338e9b71011b000e5f059bcd6025021b00064bf2b2312d00031b000663eed9fd578104190393081b000663eed9fd57810a821b00064bf2b2312d001b000e5f059bcd60250bf50708081b000e5f06724a6fbb091b000663eed9fd5781');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -8210453592265616092, 1798727370917184, NULL, NULL, NULL, NULL, 6, 1, '\xbebb051d162bbe74834cd5bb51911085', '\xbebb051d910c0e7d70c57c041b52d159', 'acme', 'bot', '\xaa006461636d650163626f7402a300687768617473617070016473686f700268726573746f7265640350bebb051d910c0e7d70c57c041b52d1590450bebb051d910c0e7d70c57c041b52d159056277610681a70050bebb051d162bbe74834cd5bb51911085011b000663eed9fdc540021b000663eed9fdc53f031b000663eed9fdf6e804190344081b000663eed9fdf6e80a821b000663eed9fdc53f1b000663eed9fdc5400706091b000663eeda0002870a1b000663eed9fdf6e8');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798727371299751, NULL, NULL, NULL, NULL, 4, 1, '\x376f041ee4d090147a4f81df0def956a', '\x376f041ec9a16f35f1ad1d10463121f4', 'acme', 'bot', '\xac006461636d650163626f7402a300687768617473617070016473686f700264636861740350376f041ec9a16f35f1ad1d10463121f40450376f041ec9a16f35f1ad1d10463121f4056277610681a70050376f041ee4d090147a4f81df0def956a011b000663eeda039ba7021b000663eeda039ba5031b000663eeda046d0004190a02081b000663eeda04c3110a821b000663eeda03d5de1b000663eeda03d5df0704091b000663eeda0524760a1b000663eeda04c3110ba2000101010ca1001b8591c10b399bc0f7');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -8100757555913222519, 1798727372527256, NULL, NULL, NULL, NULL, 5, 1, '\xb927caff65e613b7f3f8cb2cc856baa9', '\xb927caff0520b172d0184223c70aa979', 'acme', 'bot', '\xad006461636d650163626f7402a300687768617473617070016473686f700264646561640350b927caff0520b172d0184223c70aa9790450b927caff0520b172d0184223c70aa979056277610681a70050b927caff65e613b7f3f8cb2cc856baa9011b000663eeda165698021b000663eeda165697031b000663eeda16bdf50419058f081b000663eeda172f9f0a821b000663eeda1656971b000663eeda1656980705091b000663eeda17f8470a1b000663eeda172f9f0ba2000101010ca1001b7a98d09ab18c5d0c0e676e6f2066696c65');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -8364113990130964624, 1798727372645848, NULL, NULL, NULL, NULL, 6, 1, '\x054bd26681853dbf192faab80cdc846f', '\x054bd26605beec7ef866470a213b1d8e', 'acme', 'bot', '\xad006461636d650163626f7402a300687768617473617070016473686f70026876616e69736865640350054bd26605beec7ef866470a213b1d8e0450054bd26605beec7ef866470a213b1d8e056277610681a70050054bd26681853dbf192faab80cdc846f011b000663eeda1825d8021b000663eeda1825d7031b000663eeda18740904190344081b000663eeda1874090a821b000663eeda1825d71b000663eeda1825d80706091b000663eeda1bcd4a0a1b000663eeda1874090ba30001010102010ca1001b4a4e26d2918f7f910e71746865206c656173652072616e206f7574');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, 6197206012129562410, 1798727372923927, NULL, NULL, NULL, NULL, 7, 1, '\x4f76f4c4c4200ad4d4a5d395bafe5d85', '\x4f76f4c46417074b8c981f0953b1c1c9', 'acme', 'bot', '\xad006461636d650163626f7402a300687768617473617070016473686f7002696469736d697373656403504f76f4c46417074b8c981f0953b1c1c904504f76f4c46417074b8c981f0953b1c1c9056277610681a700504f76f4c4c4200ad4d4a5d395bafe5d85011b000663eeda1c6417021b000663eeda1c6416031b000663eeda1c9b9804190349081b000663eeda1c9b980a821b000663eeda1c64161b000663eeda1c64170707091b000663eeda1f815e0a1b000663eeda1c9b980ba30001010102010ca1001bc1be4f13a5c74b500e71746865206c656173652072616e206f7574');
INSERT INTO albums.turns VALUES (-2531714981103271936, 4054541574312662116, 4069787822331965034, 1798727373550843, NULL, NULL, NULL, NULL, 4, 1, '\x203d77342ffe3d640c5142e95538d5ab', '\x203d7734f1270a445beb68a0246caf41', 'acme', 'bot', '\xac006461636d650163626f7402a3006c74656c656772616d2d626f740164343234320261370350203d7734f1270a445beb68a0246caf410450203d7734f1270a445beb68a0246caf410566706f6c6c65640681a70050203d77342ffe3d640c5142e95538d5ab011b000663eeda25f4fb021b00064bf2b1f42400031b000663eeda36df7404190675081b000663eeda36df740a821b00064bf2b1f424001b000663eeda25f4fb0704091b000663eeda3753340a1b000663eeda36df740ba2000101010ca1001b224bb47d5426a1ad');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -8578849400526709576, 1798727374941363, 4954487374960559, 1798727374941363, NULL, NULL, 1, 1, '\xbff35c4ad72fd6b710f4e8dd14f50fbf', '\xbff35c4ac44f9de918c28127b7d64f26', 'acme', 'bot', '\xaa006461636d650163626f7402a300687768617473617070016473686f70026770656e64696e670350bff35c4ac44f9de918c28127b7d64f260450bff35c4ac44f9de918c28127b7d64f26056277610681a80050bff35c4ad72fd6b710f4e8dd14f50fbf011b000663eeda3b2cb3021b000663eeda3b2cb2031b000663eeda3b77af0419059e078150bff35c4ad7e77859fadcb2dde4003cc4081b00119a147c0757af0a821b000663eeda3b2cb21b000663eeda3b2cb30701081b00119a147c0757af091b000663eeda3b77af');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, 1202553269360890154, 1798727374934590, NULL, 1798727374934590, NULL, NULL, 0, 1, '\xd82afb0395e9eb47d0a3cfa2a2d7ad25', '\xd82afb036a24fc444029ae3a96225dce', 'acme', 'bot', '\xa9006461636d650163626f7402a300687768617473617070016473686f70026a636f6c6c656374696e670350d82afb036a24fc444029ae3a96225dce0450d82afb036a24fc444029ae3a96225dce056277610681a70050d82afb0395e9eb47d0a3cfa2a2d7ad25011b000663eeda3b123e021b000663eeda3b123d031b000663eeda3b77af04190342081b000663eeda3b77af0a821b000663eeda3b123d1b000663eeda3b123e0700091b000663eeda3b77af');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -2767683042882566134, 1798727374720149, NULL, 1798727374720149, NULL, NULL, 2, 1, '\x9662dae58c012a39e48cd4319e98beff', '\x9662dae56bc29722c7945833267a57bc', 'acme', 'bot', '\xad006461636d650163626f7402a300687768617473617070016473686f70026872656c656173656403509662dae56bc29722c7945833267a57bc04509662dae56bc29722c7945833267a57bc056277610681a700509662dae58c012a39e48cd4319e98beff011b000663eeda37cc95021b000663eeda37cc94031b000663eeda38095204190344081b000663eeda3809520a821b000663eeda37cc941b000663eeda37cc950702091b000663eeda3d2ce10a1b000663eeda3d2ce10ba300010100051b000663eeda3d2ce10ca1001b59ac8fb974054e4d0e71746865206c656173652072616e206f7574');


--
-- Data for Name: workspaces; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.workspaces VALUES ('other', 4045127356932319, 0, -3819789057286328241, 0);
INSERT INTO albums.workspaces VALUES ('third', 4045127363683605, 0, -6288932141554940928, 0);
INSERT INTO albums.workspaces VALUES ('fourth', 4045127367362878, 0, 5424262165261474119, 2246399996473788);
INSERT INTO albums.workspaces VALUES ('acme', 1798727375033590, 0, 1798727371054760, 0);


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake._sqlx_migrations VALUES (1, 'initial', '2098-03-08 14:29:15.942199+00', true, '\xcc10da0ca8c7a00604fe66e0ae180a9eb34a4f32b9c84b4e303bda61b71fc14dda921685b40d3d0dbc5f479f64941c8b', 28958607);
INSERT INTO intake._sqlx_migrations VALUES (2, 'format 2', '2098-03-08 14:29:15.972466+00', true, '\x60b8e604f4489e55e1a0e5838bb155762314b8b4630ab1f3ca012dd31f15aac330a7b4ad792f7004c1514d793d6fc5e6', 32774510);
INSERT INTO intake._sqlx_migrations VALUES (3, 'format 3', '2098-03-08 14:29:16.006218+00', true, '\x3835f4e10101dff732c48065f858ae366f416f6681292d0e9bc1a8e1dc6b4623ea291d81f6c9e341903f2d5c13bc69c9', 63856752);


--
-- Data for Name: addresses; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.addresses VALUES ('\x8b05783d62b0ef05b9dfde2057df050b', '\x7fff6199e02a5fbf609e4a2fd85dcfa2');
INSERT INTO intake.addresses VALUES ('\x0109110682ac77a2dc606b7dcb8b87b0', '\xd0e3c9329faad898b132635b3cbad4c8');
INSERT INTO intake.addresses VALUES ('\x6e99e681259ad46ecdd73abc64f68392', '\xd0e3c9329faad898b132635b3cbad4c8');
INSERT INTO intake.addresses VALUES ('\x10d68b06694f599bed523cb32dd0d2a2', '\x3ab6369bbdf0b7cea003dad704e073a9');
INSERT INTO intake.addresses VALUES ('\x6ee13874d6ff9e0887e7c05368269668', '\x17da8094f0ee04e9b6758774899d6b70');


--
-- Data for Name: copies; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.copies VALUES ('\x203d7734a6800b3b08f8dd3f47287186', '\x203d773485764c7b70ba0baccd49e169');


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.deliveries VALUES (4045127363621920, 0, '\x6c408c753cc4d691d92a04b74dee8b949f52eda813b691b7', 'third', 'evolution', '\xa3006965766f6c7574696f6e011b000e5f059b9474200381a400508b05783d62b0ef05b9dfde2057df050b011b6ea1eb3ad90f082f02506c408c753cc4d691d92a04b74dee8b94038207a0', '\x28b52ffd2101bf0d030043830bf5e6262ad89b2a81e4700a3814fea9282a0ba69ee076cc3f2c7f14f1ff507bc3f38741a82fbca980fcbde277721211fc83c09363e27c5da0df4fe323047d9f82501b98c2861c89e3c94f64c37488a3ceacf523c16a656bae6039a0b9d63e', 4045127363621920);
INSERT INTO intake.deliveries VALUES (4045127366701948, 0, '\xcea5ed3a2958c42dd232dfd880700e09b5fcf435063bd929', 'fourth', 'evolution', '\xa3006965766f6c7574696f6e011b000e5f059bc3737c0381a4005010d68b06694f599bed523cb32dd0d2a2013b5aa9f1fcc2708cc7025010d68b0699668dc2313703e8034c8be5038200a0', '\x28b52ffd2101ce3d030023c40e4f6e68bdb9890af6a64a20399c02fa847f2a8aca82a9274f9e9ea880b59be193ad579a73ae373c7f1884fac29b0a6e4c9f8df985646faaf89d9c040efc63ba0f81901cb72fb64658fd917c3f01a407b7f1c8df3335d913419a6f2190c075ba1c7c716013', 4045127366701948);
INSERT INTO intake.deliveries VALUES (1798554570241061, 1, '\xf5b8cda5ec88fbd7dc8e35a0981e3072cd7f3f3999fdbfdc', 'acme', 'bot', '\xa40063626f74011b000663c69e44b425028202a1007824666f72776172645f75726c20616e737765726564203530322042616420476174657761790381a40050f5b8cda56eee3ada62a7e0306a24882b013b7fb8c90be9db8e920250f5b8cda5ec88fbd7dc8e35a0981e3072038200a0', '\x28b52ffd2101b56d0200a382084f2aa5b5489a36a48df00f4fd2268aca06f8ab7c4d55f8a182c3292a9ccef9dabd750efc79bc01375043de8e306d2400e17d85dfa9e5e9a887ee01cad8763979512b3b6c6dedea5e4114', 1798554570241061);
INSERT INTO intake.deliveries VALUES (1798727373138861, 0, '\x376f041e347b535c16f553904e2a663572a56e58692689b9', 'acme', 'wa', '\xa300627761011b000663eeda1fabad0381a40050376f041ec9a16f35f1ad1d10463121f4013b489dc44445aecf360250376f041e347b535c16f553904e2a6635038201a0', '\x28b52ffd6101280055030003c30a4f28ad515aa936a3a8a082c329aa728a2c5a4ce0a0654329a55419d8987fe833ff07069d44057b53374e0217fc17606683a6752bb187f866885dcb21450e209e7318f4c435ebbb5a391ec3812ce12854bca029af776d6b78067d8cfd6f0ba20e03571505965c64', 1798727373138861);
INSERT INTO intake.deliveries VALUES (1798727373158208, 0, '\x376f041e4a2f2281dfc78b004175eb75e48740bcf9c7edf1', 'acme', 'wa', '\xa300627761011b000663eeda1ff7400382a30050376f041ec9a16f35f1ad1d10463121f40250376f041e4a2f2281dfc78b004175eb75038202a0a30050376f041ec9a16f35f1ad1d10463121f40250376f041e9a005b8976ac14f6d1fdf6b4038202a0', '\x28b52ffd6101b800e50300f3820a4f2ca0b44669ad535ea5ba0416a784ff29f8f444052c0a83c3295faf029b3368633e05a382bda91b27011efc0882a83496d0451f1aac313b8f012e813eb3f4fa913c702f87c74df2e1bb1af95dee415d3ec330d48af31cf3076c105ca8530c3a7d4188ccd6129c47e98e0c4c8d8d6f0b341e06002a0a29f9f7', 1798727373158208);
INSERT INTO intake.deliveries VALUES (1798727373168378, 0, '\x23bf08ed29b5b1662f271480a5fcf21d0eaab1dfc5a47186', 'acme', 'wa', '\xa300627761011b000663eeda201efa0381a20050376f041ec9a16f35f1ad1d10463121f4038204a1006c6d6573736167652e72656164', '\x28b52ffd2101a9f50100a381054f6e4c92d21aa5b54e7995ea61d4939ba8606feac6490dfc1df9b4b39d5a62eda03ef70993dcc9683cdb39338d103bde164e0a063457d422724e01', 1798727373168378);
INSERT INTO intake.deliveries VALUES (1798727373185094, 0, '\x376f041ef62d7b8dc1e8b734b419df9c3b3b6fd409b4cc15', 'acme', 'wa', '\xa300627761011b000663eeda2060460381a40050376f041ec9a16f35f1ad1d10463121f4013b489dc44445aecf360250376f041ef62d7b8dc1e8b734b419df9c038203a0', '\x28b52ffd210100010000', 1798727373185094);
INSERT INTO intake.deliveries VALUES (1798727374699217, 1, '\xf710f5ae68b354e48569d0f3304c1e8d9121583350036b9a', 'acme', 'wa', '\xa400627761011b000663eeda377ad1028201a100783774686520626f6479206973206e6f74204a534f4e3a206578706563746564206964656e74206174206c696e65203120636f6c756d6e20320381a1038205a100783774686520626f6479206973206e6f74204a534f4e3a206578706563746564206964656e74206174206c696e65203120636f6c756d6e2032', '\x28b52ffd2101084100006e6f74204a534f4e', 1798727374699217);
INSERT INTO intake.deliveries VALUES (1798727374710825, 1, '\xcfc81df9208a9f136c6993cab5fc84abbcb3f4af9be141aa', 'acme', 'wa', '\xa400627761011b000663eeda37a829028200a1007870697420776173207369676e656420617420323032362d31322d33315431333a32393a33342e3730373230335a20616e642063616d6520617420323032362d31322d33315431343a32393a33342e3730383636345a2c207768696368206973206f75747369646520746f6c6572616e63650381a40050cfc81df92822e272f2a6ecfce2b48893013b489dc44445aecf360250cfc81df9208a9f136c6993cab5fc84ab038205a1007870697420776173207369676e656420617420323032362d31322d33315431333a32393a33342e3730373230335a20616e642063616d6520617420323032362d31322d33315431343a32393a33342e3730383636345a2c207768696368206973206f75747369646520746f6c6572616e6365', '\x28b52ffd61012400fd02007342084f28ad515aeb9457a9b6d4ded0a082c329aad2e60cda387922875351c1ded48d9316fc947991350a62626d61715d325c4e9300cc6960c42d46f9ad1b0ac626d85aab4c835634c50225be766e6e0dd7a0c10d236e0f4320158594fc6c', 1798727374710825);
INSERT INTO intake.deliveries VALUES (1798727374958103, 0, '\x203d7734ab7b497e13d0177940b69892103b52d148bbf63f', 'acme', 'bot', '\xa30063626f74011b000663eeda3b6e170381a40050203d7734f1270a445beb68a0246caf41013b05b6326f42f1162f0250203d7734ab7b497e13d0177940b69892038200a0', '\x28b52ffd2101a6250200d3c1054f2ca5756ae823ad6e6a5bf8a182c3292a9ccef9dabd770ffc6abc0128b04d8de58a1aa6a10400fe7d55a9536bd2218aeed1cad8d63339552b33b665ed02596919', 1798727374958103);
INSERT INTO intake.deliveries VALUES (1798727374981753, 0, '\x203d7734c2e3720572a5e32ef2f06bf0542df5d41a180727', 'acme', 'bot', '\xa30063626f74011b000663eeda3bca790381a40050203d7734f1270a445beb68a0246caf41013b05b6326f42f1162f0250203d7734c2e3720572a5e32ef2f06bf0038200a0', '\x28b52ffd2101ad3d02003302074f2ea5d504fa7adfdb4c0d7da4d5ddc20f151c4e51e174ced7eebd030efc71bc012f50236f4798361380e8f71556a796a5c308ba473a631bcee45ead0cb145b53b75054e', 1798727374981753);
INSERT INTO intake.deliveries VALUES (1798727374994620, 0, '\x203d773485764c7b70ba0baccd49e1695aafc29409d389c3', 'acme', 'bot', '\xa30063626f74011b000663eeda3bfcbc0381a40050203d7734f1270a445beb68a0246caf41013b05b6326f42f1162f0250203d773485764c7b70ba0baccd49e169038200a0', '\x28b52ffd61011f008d0300e3030d4f30a5f5e64f05833d5cd5395fbbf79e9afac2a82dfc50c1e11415ee66ea176f7609248753401f139514935349faa727b2bc711214fce3bc019f79d38c404259b7142c81fdebf53f09b91d474966788583db8fab9bc2c857320db50594a5ab17c08438c2519f8fff04537009c127', 1798727374994620);
INSERT INTO intake.deliveries VALUES (1798727378991918, 0, '\x376f041e5597510b9d4b05a9d52d64af3e4b4f466c13e196', 'acme', 'wa', '\xa300627761011b000663eeda78fb2e0381a40050376f041ec9a16f35f1ad1d10463121f4013b489dc44445aecf360250376f041e5597510b9d4b05a9d52d64af038201a0', '\x28b52ffd610128004d030003830a4f28ad515aa936a3a8a082c329aa9218f443aaa0cdef0d6d803e1bf30f7de60f5a0d9d44057b53374e0217fc17606683a6752bb187f866885dcb21450e209e7318f4c435ebbb5a391ec3812ce12854bca029af776d6b78067d8cfd6f0ba20e03571505965c64', 1798727378991918);
INSERT INTO intake.deliveries VALUES (1798727379002352, 0, '\x1c05436b3868ffc5c2c4f9129bf564a46c81a3d61fff9cfc', 'acme', 'wa', '\xa300627761011b000663eeda7923f00381a400501c05436b7ab24ce431f8bab019796841013b489dc44445aecf3602501c05436b3868ffc5c2c4f9129bf564a4038203a0', '\x28b52ffd210100010000', 1798727379002352);


--
-- Data for Name: downloads; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.downloads VALUES ('\xbff35c4ad7e77859fadcb2dde4003cc434abc6c8b63a9bc2', 'acme', -2259455042398769354, 1798727380918588, 3, '', NULL, NULL, 3210435715735483295);
INSERT INTO intake.downloads VALUES ('\xdcc049abf427fd17899bd1c73044835034abc6c8b63a9bc2', 'acme', -2259455042398769354, 1798727390971160, 0, '', 'acme/5e/1798727378-14d05fd6383c98c7c9909f71', NULL, 199204034744059800);


--
-- Data for Name: failed_replies; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: failure_runs; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.failure_runs VALUES (4045127367332485, 4045127367332490, 1, '\xa51b37e657c0b31a853220040b2e5a29', 'fourth', 'evolution-refusing', 'replies', 'refused');
INSERT INTO intake.failure_runs VALUES (1798727372551778, 1798727377686385, 2, '\xbff35c4ad7e77859fadcb2dde4003cc4', 'acme', 'wa', 'files', 'unreachable');


--
-- Data for Name: forgotten_files; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.forgotten_files VALUES (1, 0);


--
-- Data for Name: forwards; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.forwards VALUES ('\x203d7734c2e3720572a5e32ef2f06bf0542df5d41a180727', 'acme', 'bot', 1218443083603814278, 1798727374981753, NULL, 0, NULL, 1798727374981753, 0);
INSERT INTO intake.forwards VALUES ('\x203d7734ab7b497e13d0177940b69892103b52d148bbf63f', 'acme', 'bot', 1218443083603814278, 1798727374958103, 1798727380431609, 3, 'forward_url answered 502 Bad Gateway', 1798727374958103, 0);
INSERT INTO intake.forwards VALUES ('\x203d773485764c7b70ba0baccd49e1695aafc29409d389c3', 'acme', 'bot', -6178989726461157805, 1798727374994620, 1798727380533317, 3, 'forward_url answered 502 Bad Gateway', 1798727374994620, 0);


--
-- Data for Name: gaps; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.gaps VALUES (1798554570144135, 1798727370758264, NULL, NULL, 0, 1, 1, 'acme', 'bot');
INSERT INTO intake.gaps VALUES (1798554570144135, 1798727370758264, NULL, NULL, 0, 1, 1, 'acme', 'line');
INSERT INTO intake.gaps VALUES (1798554570144135, 1798727370758264, NULL, NULL, 0, 1, 1, 'acme', 'polled');
INSERT INTO intake.gaps VALUES (1798554570144135, 1798727370758264, NULL, NULL, 0, 1, 1, 'acme', 'wa');


--
-- Data for Name: gateway_accounts; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.gateway_accounts VALUES ('\x6c408c751745883c0fdea51bf5b1aff5', 'third', 'evolution', '\x73686f70', '\x73686f70');
INSERT INTO intake.gateway_accounts VALUES ('\xcea5ed3a08d8497222e27200f43da8a8', 'fourth', 'evolution', '\x73686f70', '\x73686f70');
INSERT INTO intake.gateway_accounts VALUES ('\xa51b37e67ce6473e000fbca56f3bcd74', 'fourth', 'evolution-refusing', '\x73686f70', '\x73686f704065766f6c7574696f6e2d7265667573696e67');


--
-- Data for Name: heartbeat; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.heartbeat VALUES (1, 1798727377663258);


--
-- Data for Name: history; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.history VALUES (1, 4045127367695032, NULL, '17053 5 756', '1798727370.327491');


--
-- Data for Name: includes; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: last_deliveries; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.last_deliveries VALUES (4045127356270931, 'other', 'wa');
INSERT INTO intake.last_deliveries VALUES (4045127362956563, 'third', 'generic');
INSERT INTO intake.last_deliveries VALUES (4045127363621920, 'third', 'evolution');
INSERT INTO intake.last_deliveries VALUES (4045127364677171, 'fourth', 'generic-busy');
INSERT INTO intake.last_deliveries VALUES (4045127366107986, 'fourth', 'evolution');
INSERT INTO intake.last_deliveries VALUES (4045127366897627, 'fourth', 'evolution-refusing');
INSERT INTO intake.last_deliveries VALUES (4045127367335404, 'fourth', 'twilio');
INSERT INTO intake.last_deliveries VALUES (1798727370870183, 'fourth', 'generic');
INSERT INTO intake.last_deliveries VALUES (1798727373550842, 'acme', 'polled');
INSERT INTO intake.last_deliveries VALUES (1798727374950713, 'acme', 'line');
INSERT INTO intake.last_deliveries VALUES (1798727374958103, 'acme', 'bot');
INSERT INTO intake.last_deliveries VALUES (1798727378971160, 'acme', 'wa');


--
-- Data for Name: last_outbound; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.last_outbound VALUES (4045127362956563, '\x22c38541d266187f4c92a79e8e3f98ee', 'third');
INSERT INTO intake.last_outbound VALUES (4045127364000000, '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth');
INSERT INTO intake.last_outbound VALUES (1798727373205899, '\x376f041ec9a16f35f1ad1d10463121f4', 'acme');
INSERT INTO intake.last_outbound VALUES (1798727378981479, '\x1c05436b7ab24ce431f8bab019796841', 'acme');


--
-- Data for Name: marks; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.marks VALUES (0);


--
-- Data for Name: mentions; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.mentions VALUES ('\x10d68b0699668dc2313703e8034c8be5', '\xcea5ed3a2958c42dd232dfd880700e09b5fcf435063bd929', 'fourth');
INSERT INTO intake.mentions VALUES ('\x376f041e9a005b8976ac14f6d1fdf6b4', '\x376f041e4a2f2281dfc78b004175eb75e48740bcf9c7edf1', 'acme');


--
-- Data for Name: messages; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.messages VALUES (4045127356270933, 645067421709172784, NULL, 660, 0, '\xe6b38a317daff935fab9166925fdf80a', 'other', 'wa', '\x28b52ffd61019401250800d408a200a4005901237b2273686f707b206f6620637573746f6d2d3630315430393a30303a30307d015818e6b38a317daff935fab9166925fdf80a48f61a9196b764c7021b000e5f059b244953038200a001aa0050fbdff58e462636bde49213dc64026402650362776105550200036e041b10b402947652ac8fa6006d0268056406a00878490b0053015453090aa02dfce307c82d67201bf64a60703b3358ae4406cf9b897caf31758100d97a4463dcded7e98bb4be22ce12412d88fa2966ced9ef8a906e0cd7cc8e5a3326868905de754945f9938bd0889e9f6e539cff90cbd2f13c6db84db4ca0c88c550c99beb1ee812d77010ea88f7ec16457d43d7e128b0e45302', 4045127356270931, 0);
INSERT INTO intake.messages VALUES (4045127356311408, 8075269544401059811, NULL, 971, 0, '\xe6b38a31fdc3ad79004064eead024e25', 'other', 'wa', '\x28b52ffd6101cb02d50c0093124016d35cf2ad37ee197fd3ace4f6dc969e7fd29ed692975a5dda32eb53977ad75dfdefd9ccbe9f173721be2a18958cfa3c49edf7f935cf38dbaef3fe3e9b95a6f3ddb6664cf1057e5f20fcbd61b002a28b8a4b8a4b4a4c01c0e008d47ac065c013513600a24b8a2b0a8cf9d27b015d3e54d1800d4a8a008002416a624198eb650195085e482b0f3b5fe6cb64030030d011858e60c702216f2422e4ba32467161c1805a0fe0f0c28480abe675c363091c9479030801d00b4b1f66135711cb158b54148eb06326697c42698dd25aa7bc4a350d2a389ca22a6dcea08d090c967f8ad27bc10575e36e6bd5026a01b560db7ac105352751c1ded48d93e0a8e4aae29a1239fc85a0012570fd0beb7e504c06bf75118dc4d22812804708a104cddbfae75a5d8163e2de2531bc62ba03a02b043781f2166fdeed6e18f9ded7fea90536650592a28a80084845ba5a3921fe0ae996e1e611b10d48ce7422c1e15e16d669859d5eb14cb1279d031d3d067fb9a51d50c8ca5b84b03d8404d0b8bee18a714d1aca56392ed1495c7f20800767daed9cee0dea99a3161d060b', 4045127356311406, 0);
INSERT INTO intake.messages VALUES (4045127356892197, 128480711511448520, NULL, 682, 0, '\x89a973282c033703ae9a88970e1ca897', 'other', 'wa', '\x28b52ffd6101aa011d08007409a200a40059012c7b2273686f7064656c6179206f6620637573746f6d6572227d2d3630315430393a30303a30307d01581889a973282c033703ae9a88970e1ca89785aac79f0d4d6b60021b000e5f059b2dc423038200a001aa00507592273ce1c3b7216f23512264026703627761052502000370041b8adc9e1b0e9f33caa6006f026805647573657206a008784d0b0023012423090aa028fca33ccdda9bdf941b3ee8b522a3ef15386d27cb814155e5bb64d8c39954893577274dcb2e608d24fc6f54b86ef71f4d97b9242f46881702b68547b1d245e60c3ca3d6158cbbda830adc58bce1c6d500414d4942b1d48652f96d59a800b31ce5dcb08170d41c0b0201', 4045127356892195, 0);
INSERT INTO intake.messages VALUES (4045127357301810, 6478043310834596989, NULL, 969, 0, '\x22c385417c29ddf1f94f8ff691fc28b6', 'third', 'generic', '\x28b52ffd6101c902f50c00731445b9b4b824732db1de9e6ef2bcf634e93daf374f5d9e9ad66eda6df66ef26cde9bbfcd76fb73e37bbd3fc9dd84f88a8d67f5a4aebaf68aa926b3a9a9e7fbf24fdbf96e5b33a6f882d25e600a7dbd6105441715971497949802681de9688059c00f44590143e087a22a83666fb421baa88070240a4c0fb6c917d086000491d002c81c63b85ef6a5f4093ff03735c1ce97f932c73f4515ecd180be9e8bcad847160258d8c107187c3e9839c510725d19a3b8b060348671786142c055f3e2a3872fb6ae70d20590124c1479a19016820e01a40d093ab08d70c5cd4cd2f8e486d21aa5b54e7995ea1b93fcc2ded0e60cda4005875354381b5d79ad789f64ddfdda7c7a937a5bcbeb69256f82bd29270c8c4aae2aae290133fc1240021a12baa11c676cccbf2e9200a012ea0cc085f50610a85e8220958679489137fff0ae3160bc3cd0caa5a0858416e5e0cfacac559eb43ac556fab6e8d47354505a0706b6858f7ab6919ea9b56a0671d0a51f6428436c8c98c5c9e5d3142e23ff1db4dcc5711868bf6587309e8da97ba04965ecf2040a6a63405289ab618246588b4c20', 4045127357301808, 0);
INSERT INTO intake.messages VALUES (4045127357314735, 3092361572935897172, NULL, 659, 0, '\x22c38541654a0fcccee2ce2c27d21e66', 'third', 'generic', '\x28b52ffd61019301550800438a2751620ac032c488c5658059c00c445914981e6c932fa0cb07394a25b8e874e14dae17112fa54ff881bfa90976becc9739fe29aa608f06f4f55c54c63eb210c0c20e3ec0e0f3c1cc298690ebca18c58505c3a2310e2f4c08b86a5e2ffb0a18ce0dd658e274408c0254c0450e2e5a12e0f9b611aeb899491a9fdc505aa3b4d629af527d63925fd81bda9c411ba8e0708a0a77636d82bd29276b24b9aab8a60428fca33ccddacf8c297f7b713de00c2f89d51645d2f963f2e9f94979c0e62e4e90e8d3ef6cdf8c986eec0829b1b8d19b38a23f5d4068cd90a805c4719f372ca6562119504e0b601049256192c06834c2200b0773eaf7d726688c922a547677a4d04cc3e388201a195f', 4045127357314733, 0);
INSERT INTO intake.messages VALUES (4045127357689953, -529893157874068719, NULL, 996, 0, '\x22c3854139ccc4e48ccbf51d151f8d23', 'third', 'generic', '\x28b52ffd6101e4025d0d00131548a5ef54dfb3f4dc765c9ad49e74637cf5d755737fafbdbf96b497fbdf9cbf69d2b25fcc494d5eeb9b105f47465b9ae5ee9d3c793fcd7b4d6deabf7faeb49defb635638a2f28ed05a6d0d71b56407451714971498929808983916934a0a90027451065050c811f8aaa0c9abdd186e8a202c29128303dd8265f5256a6c899736480c80eae17f952fa841ff89b9a60be97f932c73f4515ecd180be9e8bcad847160258d8c107187c3e9839c510725d19a3b8b0604c7f741c5e981070d5bc1a50e10740f4b02aa00d02ac3080003440c8172ad08185966e1be18a9b99a4f1c90da5354a6b9df22ad53726f985bda1cd19b4117ea8e0708a0a6703b40a029d8054a4c7db6332eb5a9ea5e9cf6a6aae77d9af79d2d2ff7a13ec4d39b119955c555c530233fcc999862d70ff2c60ffc19914d2078ea3dd82af4ecaba8409f49ff457b8e3da2a38d22afd934545138af822064a2e04ab620888a45f4ab40f3992d2b243e0d5e2466fe2abfed405a13543c51640c97d24b138e50a4882e2b4010829b5846b12633e39959ad4ce48d64e0a872dfb8d3e54ead95e9d1c109ec04f6d5c492a23355cca08fd901505', 4045127357689951, 0);
INSERT INTO intake.messages VALUES (4045127357696928, 6453544096108406356, NULL, 686, 0, '\x22c38541c639a5eb3a8b4cf951f337ac', 'third', 'generic', '\x28b52ffd6101ae018d0800b38a2951620ad88187710797014d05ec40944581e9c136f99272f940c316031435e8e90107d72bca4be9137ee06f6a82f95ee6cb1cff1455b04703fa7a2e2a631f59086061071f60f0f960e61443c875658ce2c282ed60400d871726045c35afdd13198992e8ca0e426c41860ef149a1a6470f5d0bdb0857dccc248d4f6e28ad515aeb9457a9be31c92fec0d6dcea00d5470384585bbb13640ab20d0094815ec4d39a123c955c5352527fca33ccdda4f9429577c715b401cbf01d61651d21965b369fba12281e1315aa8e8eb1f2dbb1c9177ec1c7263a5d19bac461f0081d89ab0a9c5ace3b873589672852641113d864132c5840903a351263cf095f717e2a0154a90aa8c9348594a039d2682319f9701', 4045127357696926, 0);
INSERT INTO intake.messages VALUES (4045127358140747, 4058363866479883440, NULL, 996, 0, '\x22c385417da52fa38dec1439b50a0094', 'third', 'generic', '\x28b52ffd6101e4021d0d00a3144698768f7bd6a73e35c7f6fb4ad67cfd696ef3de6c37fe66257936adddf87e13f34e7efd49bcb1e64d88af23e32e39799adbefec2dc5e5f9ad6976cd4d1acf77db9a31c51794f60253e8eb0d2b20baa8b8a4b8a4c414b0c333ee8c06341550045156c010f8a1a8caa0d91b6d882e2a201c8902d3836df225f584b70486cd0c898ce17af5bc943ee107fea62698ef65beccf14f51057b34a0afe7a232f69185001676f001069f0f664e31845c57c6282e2cd84e184d70786142c055f342624320594cb1050a2f6470c524d193ecb102950b7a78621be18a9b99a4f1c90da5354a6b9df22ad53726f985bda1cd19b4810a0ea7a870364d405f99cf4d56dcf7b574efea4d4c71ff962c33cf5d577d13ec4d39b119955c555c530233fce0c10db6e0fdb380fd076752481f388e760bbe3a29eb1226d01b4f6af5127ca924ad2151d41c85f90d03f00a21aa18058d245754e43fb9a96819d07ae558e91bf055337581688da1620f508a3e92449c721724e138c500c48a4a245312769f20979a656784329af89c1e1cf6f79b73a88eb3fdc57280fb04586ae321a9346a58bb2324400e16', 4045127358140745, 0);
INSERT INTO intake.messages VALUES (4045127358151084, 8946571563023914054, NULL, 686, 0, '\x22c38541463078e95fc7280b7cf10692', 'third', 'generic', '\x28b52ffd6101ae019d0800740aa200a40058e47b73686f696e67203222437573746f6d206f6620746872656164223630315430393a30303a3030227d01581822c38541463078e95fc7280b7cf106925d4dacf2eaa8f596021b000e5f059b40f9aa038200a001aa0050d266187f4c92a79e8e3f98ee01a30068696e2d686f757365016402640269036767656e6572696305ac020078d5e4dca5d38c9ca70071026137036806a008789e09670b00aa01abaa090aa028fca33ccdda4f9429577c715b401cbf01d61651d21965b369fba12281e1315aa8e8eb1f2dbb1c9177ec1c7263a5d19bac461f0081d89ab0a9c5ace3b873589672852641113d864132c5840903a351261c13663557b7bf6083d62a41a932f644ca461a38b008a27de404', 4045127358151082, 0);
INSERT INTO intake.messages VALUES (4045127358491341, 1486128626234677593, 7287439233961537534, 721, 0, '\x22c38541418ab3a65cef4e8f944bac60', 'third', 'generic', '\x28b52ffd6101d101ed0800240aa200a40058f37b73686f706c696e2074696d437573746f6d206f66207468726561643630315430393a30303a3030227d01581822c38541418ab3a65cef4e8f944bac60b82cd2b2ebd817d0021b000e5f059b462acbd266187f4c92a79e8e3f98ee01a30068696e2d686f757365016402640267036767656e65726963046405cd0200cfbe64caef30dd5fa7006f026137036806a1000878ad090b00cb01cccb090aa02ffca33ccdda4f9c296f7d7173e7b2aa6bd8c2572a4ed0da892cca7d146f0179b527ce087aad303bb0c4a26537e4f15f95086d8e5f93a6523ae90bd4212cae8ed3c7a23d4c1a8cb718c52bac8c866b906fc0f00461b01dbf29b351e3b0ee4422d8fcd51098229998d8ed2806f36f2d8d4f8334264282077c01', 4045127358491339, 0);
INSERT INTO intake.messages VALUES (4045127360725923, -2817225156290652778, 7287439233961537534, 721, 0, '\x22c385411d78c51d08b3ee7401ee7787', 'third', 'generic', '\x28b52ffd6101d101e50800140aa200a40058f37b73686f706c6f66666572437573746f6d206f66207468726561643630315430393a30303a3030227d01581822c385411d78c51d08b3ee7401ee7787999821c3f37f1411021b000e5f059b6843a1d266187f4c92a79e8e3f98ee01a30068696e2d686f757365016402640267036767656e65726963046405a302002c23bac7b77fcdcba7006f026137036806a1000878ad090b00a101a2a1090aa02ffca33ccdda4f9c296f7d7173e7b2aa6bd8c2572a4ed0da892cca7d146f0179b527ce087aad303bb0c4a26537e4f15f95086d8e5f93a6523ae90bd4212cae8ed3c7a23d4c1a8cb718c52bac8c866b906fc0f00461b01dbf29b3a1d980d52945b0e3ab11602a33b16fb7430da6e35a5a9e06dd40044b0ff802', 4045127360725921, 0);
INSERT INTO intake.messages VALUES (4045127363258757, NULL, NULL, 0, 0, '\x22c38541326c8676e3f6974ce4987346', 'third', 'generic', NULL, 4045127363258757, 0);
INSERT INTO intake.messages VALUES (4045127363621924, -8904691464650271264, NULL, 131, 0, '\x6c408c753cc4d691d92a04b74dee8b94', 'third', 'evolution', '\x28b52ffd2101830d0300d404a101aa00506c408c751745883c0fdea51bf5b1aff501a3006965766f6c75016473686f7002723230026668656164657203050006f407800aa00ba200020181780040ecd2e13a6f58bc2ced108105fc0a0201eece0f52e8e9acc0e47f656325', 4045127363621920, 0);
INSERT INTO intake.messages VALUES (4045127363644550, -7210699086564428470, -8904691464650271264, 825, 0, '\x6c408c75780040ecd2e13a6f58bc2ced', 'third', 'evolution', '\x28b52ffd61013902350a00740ca200a40059011e7b6b6579206368696c64222c2272656d6f74654a223230437874496e666f4173736f63696154312c22706172656e744d4b6865617d732e7570736572746e7374616e63686f22310158186c408c75780040ecd2e13a6f58bc2ced6affd965a921b80d021b000e5f059b94cc82038200a001ad00501745883c0fdea51bf5b1aff501a3006965766f6c7574696f6e01640272026b0304660586016e4fe28f327083016f03f404f405a700056406a10007800878cb0b0082018582090aa00c02108130fcb30acc302e3096462390fc07df3af2c1ee84dd0343470071b80fd37b7157d9400a22a09a11948d753aec2bac33f5e4151a8a679ecb406f93e777891f4f942c328f8a7914792a0be0da400b81cf37ee71691cf66f901b0f0945073bca357c189a3083072cf19a457b0dd5f7fc07cf711904b2c4c659cb088f36a704', 4045127363644546, 0);
INSERT INTO intake.messages VALUES (4045127364132491, -3269386180010551817, NULL, 620, 0, '\x6d9f4fd109631b9e35a4130d70513ce8', 'fourth', 'generic', '\x28b52ffd61016c01d507005409a200a40058c57b73686f67656e657269633630315430393a30303a3031206f662030227d0158186d9f4fd109631b9e35a4130d70513ce8d97f0cc316ec16a9021b000e5f059b9c3e89038200a001aa0050600f42062423d70e4d7b5c3e01a30068696e2d686f75736501640264026703058b0200140960b90fb6b3fba5006f0174315a06a008787f0b0089018a4bf2b20366400aa026fce3815c235d1535f8417b227d012b6e3afd016851071651ba837c0284bdd6304359f529b98c961039583cb491ff70e06dfb3e7f0540645f00fa98391b195fb1930fc328328ae79499179cf269ecafd9a0194a4a51d939486149c3d92d020ae41d01', 4045127364132489, 0);
INSERT INTO intake.messages VALUES (4045127364677173, -8054133129308859242, NULL, 651, 0, '\xbfb7512a04fd5e97647aa2445bc18306', 'fourth', 'generic-busy', '\x28b52ffd61018b01d507002409a200a40058cf7b73686f67656e657269632d627573793630315430393a30303a3031206f662030227d015818bfb7512a04fd5e97647aa2445bc18306258af4d6ad7eac6c021b000e5f059ba48e33038200a001aa0050bcc60870e8ae35a29b24bd5f01a3006401640264026c030535020003179b880f44c735a500740174315a06a00878890b003301344bf2b20366400aa027fce3815c9f5d1535b8457b9e7d012bc3eefa5f20d70c5652caf37c0314d446304439b42a8f464711fde3c5f015709e3932507a035fd07c0b205b548a45d6fc96469328502343283eb2e7973918cafa89efafe9a0e14a6a50d969a4b048c3f929020ae41d01', 4045127364677171, 0);
INSERT INTO intake.messages VALUES (4045127364720653, 7094612324910253266, NULL, 572, 0, '\x6d9f4fd1dec22b4ec3eb22eb294a243f', 'fourth', 'generic', '\x28b52ffd61013c01a50a009314466e08a0c82a005780c8aab199f9c15e4f5e4a46571597141756cf940872cc2eaf23e0011e09f4b8d1e30a200aac706326494a4c01ae7ec388c435c53545e63a6034e089132fc3f6627b7db73f53dd3b35f5a9cf7d370debbb6dcd98e20b7679416f28a40a9e346201662f2bc59bccb82479af5c9b9972f2daddfff96df59bd78a75264bdc73afa5dd5c93d7e49697da566bf626445715108e448159c2b6d66d0d571ea79ddae128fc565340d20668f3b97c7819244608acf814f585163cb9621c740b28ad515ab396477befdd01e201bc071c5e981070d5bc943ee107fea626d837cb7af3deb992642779af99562ff31515ec4d99e39fa20af668405fcf45653c40064e7e103883000fc0dc12e0208c201ea0845c418c520212fc933310e6dcc37d05a1b0f6a385756463f437ea8601bb51b4ee6f08eaa91e0f70f403c04fc481c399a9fb52a8497a05e52e52b64110ff07', 4045127364720652, 0);
INSERT INTO intake.messages VALUES (4045127365222795, -3219006880872919679, NULL, 681, 0, '\x6d9f4fd17a47e7ccc93d38ed03d0c9ef', 'fourth', 'generic', '\x28b52ffd6101a901650800840aa200a40058d97b73686f616e7377657265642062792073746166663630315430393a30303a3032206f662030227d0158186d9f4fd17a47e7ccc93d38ed03d0c9ef18d027f2ba0dfad4021b000e5f059bace189038200a001aa0050600f42062423d70e4d7b5c3e01a30068696e2d686f757365016402640271036767656e65726963058b0200ec66ecab1047a39ba50078190174325a06a00878930b0089018a4bf2b212a8800aa025fce3815c175e1535b8497b167e012bc8f3faaf20871e614d610f4311d0999b405194abceeaf1ea3a1b639442149ff876f8d02b2a80da1b5250e06ce70673e0416c86ada8699f0dcc8d21682f747f01042d56024c658c8094e134b07d1138fae00b', 4045127365222793, 0);
INSERT INTO intake.messages VALUES (4045127365872573, 515951622879857771, NULL, 674, 0, '\x6d9f4fd1be5bb79001c83e53bd28f870', 'fourth', 'generic', '\x28b52ffd6101a201950800740aa200a40058dc7b73686f617574686f7374616666222c20362d30332d30315430393a30303a30206f662030227d0158186d9f4fd1be5bb79001c83e53bd28f870a158a5b886f2c198021b000e5f059bb6cbbb038200a001aa0050600f42062423d70e4d7b5c3e01a30068696e2d686f75736501640264026a036767656e6572696305bd0200279cb15edd11655cf500720174335a06a00878960b000d01bb01bc4bf2b221ea0aa028fce3814cf7bb8a6e80918ef2fbe81893e1f565400e50d008fe9128eaa30e02ad64c2d544688f129a9212bff134e94404f4b7f5123d8001b17d65281ae7ee6f7c41c07a0ddca24ca141492d8be0373d2906b624357a4ba96b67a71f090e22e5270d644d04a63e2f03', 4045127365872571, 0);
INSERT INTO intake.messages VALUES (4045127366701952, 4509968168841554643, NULL, 405, 0, '\x10d68b0699668dc2313703e8034c8be5', 'fourth', 'evolution', '\x28b52ffd610195007d0600b408a101ab005010d68b06694f599bed523cb32dd0d2a201a3006965766f6c75016473686f70027731353535303139026973686172656420696403051b000e5f059bc3738001ed95a95bbc2a01206f732e75707365727403f404f405a700056406a0078008787b7b226b6579222c2272656d6f74654a22416c74223a6e756c6c7d7d0b007c017f7c090aa0108119fc576a192edfa9f868d9a87172bbd247d23d1572bdad6288c41336648a3f46924c1a937e11f97ceec07495f724261ba2cd33b2ce6f2778eae99ecf22bf7c612b01', 4045127366701948, 0);
INSERT INTO intake.messages VALUES (4045127366107990, 4509968168841554643, NULL, 711, 0, '\xcea5ed3a2958c42dd232dfd880700e09', 'fourth', 'evolution', '\x28b52ffd6101c701f50800438b2b842880251325a60022a391080a04242e034820caa01c890263be04cd261e4658e025c0673c7a81f95e562f7304067d43aaa760d5f7b9a88c3ffc8033884b28c78d70070d99904b88318a0b0b46543a81c30b1302ae9ad7131b4b7400226580610108444141e30d2b060d8b24096a7cf4c0652669bcb9890af6a64a20399c020e857f2a8aca82a99ceb93eda909a59566bd79bfe1f9c320d417de547063fa6ccc2f247b53c5efe4248d245715d7942afc256a90a31de3a7cc2d64c01a86a161de675b0998f30f8051c700d7ced1a9ee9f97a1de0bdda077af077e0d02fb79de2e668c62eb26dc257da675a02dc3b7b1822443c2df1f9e7f991f05feb626a1f00dfc6f5700403c045e58603e210ed67e3114c9238859ec22b83a611f', 4045127366107986, 0);
INSERT INTO intake.messages VALUES (4045127366897631, -4477378154039189659, NULL, 623, 0, '\xa51b37e657c0b31a853220040b2e5a29', 'fourth', 'evolution-refusing', '\x28b52ffd61016f01cd0800e40aa200a40058b67b6b65797365636f6e642067617465776179222c2272656d6f74654a2232302248732e7570736572746e7374616e6373686f2231015818a51b37e657c0b31a853220040b2e5a2966fd598fab31bc43021b000e5f059bc66fdb7ce6473e000fbca56f3bcd7401a3006965766f6c750177402d7265667573696e670272026e037205df016988cdbb627a28416f03f404f405a70065056406a007800878630b00db01dedb090aa0108128fc3f0a182e5b6df858d9e85032b3d9330e00565a086ce4afb42fd60c9654f1e485d940033ad0cb0121e3fe351c7a48d789a8693673c53b02af2d4ceda2052bd9cf6b6c1cced8e1067a2ff8f0d9345f6720a3058ad6604b237cccc4d358d3240dc48f3211caddef08', 4045127366897627, 0);
INSERT INTO intake.messages VALUES (4045127367335406, -6653550372336880218, NULL, 343, 0, '\x93f36912b734e36660b91a35f563e988', 'fourth', 'twilio', '\x28b52ffd61015700f50700140ca200a400582f4d5369643d534d3126546f3d2532423130302646726f6d32303026426f64793d48656c6c6f01581893f36912b734e36660b91a35f563e988396fd9540175cb0a021b000e5f059bcd1dec038200a001aa0050c9df5b270fd4591ff350ef9901a300667477696c696f01642b31303002642b3230300263534d310305ee0081fe7df29e7f6ceb68006506a0078008783d7b22426f6479223a22222c22223a22222c224d31222c22546f313030227d0b0008a200a200ec01edec090aa016fca33ccdda9bf59108160653a4523f9c98c74c4135e62d4865f9d95c789cd8d4ff0f868dee29c0bb3b2214c60856fddf069f58ff03ca82506e47', 4045127367335404, 0);
INSERT INTO intake.messages VALUES (1798554570241063, -2690895123557291224, NULL, 393, 0, '\xf5b8cda5ec88fbd7dc8e35a0981e3072', 'acme', 'bot', '\x28b52ffd610189007d0600d3c82051620a703d30481181f4443042e032e0c94d65d2395fbbb7ce22caa01c8902d3f422fc50c1e11415ae07d3e46b89d21aa5b54e7995d22e254d1bd246f887276913456503fc55bea6a10b881742126982b5fa58b240ae897100c303a6a40048e476d0e2a5922f4dbe2cb6d81c2930e1811f85c307af46ad0f600f5b982044c8756594121afce30614aa09f500954120fcb24cca997631f386b4e0b3cc96c9e6f8932fc99ccc84f1006f863757fa7e6c9f645342ecfa35c9c06fb546177f958c37d8270b87e5f59b883690d647', 1798554570241061, 0);
INSERT INTO intake.messages VALUES (4045127367352358, -1301584975183924193, NULL, 698, 0, '\x6d9f4fd1eef8642b4c139eca5df5b782', 'fourth', 'generic', '\x28b52ffd6101ba0105090093cb2c51625cb46a44203d108c535fa91ca77eb1744d41e0c5002944591498253c1c812e2b5342294a65f860c65caf0838d882c30b1302ae9a97d227fcc0dfd4043b5fe6cb1cff1455b04703fa7a2e2ae3013270f283c019047800e696000742ae2b63141716cc87031649a38f12c655f35ae2d2737b35285204d6128468e0c50e00f0a1c034a48f308278809a491a9fdc509b336883698dd25aa7bc4af514151935f5956ea67eb1f4057b65b037e5442bc955c5352528fca341625b5e461f6d7f5234cb97e9cf63fcfdfadb1943e4607b089040e72e0f2915210168977a9c00eaa1b7d11b6147378c406fc8f047b8e3501d6d908bcde12a46a26839df4099e610c0e9f960bfb2b96eea74daafb4e350af89676d4690c2210d234c843bc87202', 1798727370870183, 0);
INSERT INTO intake.messages VALUES (1798727370917185, 5025316305423690644, NULL, 692, 0, '\xbebb051ddffa87844ccbd726120a4205', 'acme', 'wa', '\x28b52ffd6101b401150800e408a200a4005901307b2273686f70726573746f72206f6620637573746f6d6572227d2d3630315430393a30303a30307d015818bebb051ddffa87844ccbd726120a42054a6e4b924626b38202eed9fdc53f038200a001aa0050910c0e7d70c57c041b52d15964026803627761054102000371041bf45fe6508a06dd65a600700268056406a008784f0b00403f090aa02cfce306b01bcf6433885f12013988567eae0a1ebece25aaf6a6836e6078fe162efeeb93506a0fd24aa8b37bbe51b9018e22a41d7c69a91da739ba6b79c638102d61878b64625dc7e6589dd4b6cc383c7e5ccc0d088fd693358ed4886ec873b511376f81166499166a5237ac6d8e5a74c821', 1798727370917183, 0);
INSERT INTO intake.messages VALUES (1798727371299750, 6600409536936585389, NULL, 84, 0, '\x376f041e46347a84ea7583c76e4b6754', 'acme', 'wa', '\x28b52ffd2101546d0200e403a101a90050376f041ec9a16f35f1ad1d10463121f46473686f7002640264646f6e6503627761050006f407800aa00ba10181347b535c16f553904e2a663503fc04e697edaa9c5485519808', 1798727371299749, 0);
INSERT INTO intake.messages VALUES (1798727371411282, 4093193301795388035, 6600409536936585389, 1116, 0, '\x376f041e2a3d727e9caa3d82482396ed', 'acme', 'wa', '\x28b52ffd61015c03750c00c3103916d35cf2ad37ee197fd3ace4f6dc969e7fd29ed692975a5dda32eb53977ad75dfdefd9ccbe9f173721be2a18958c9f6b126bb2ff4d92e5c75cfbafedcd9656f7dd76f3beeb05d8bce043952405441715971497949802848646038220ca06001b7baf27970f4274fc929001852420a88941c15caf263abc98e6cb7c99832ca93b9906b000928352ba100a7a51a38f17930936d841c2123253f8a081003a58385772f04088338103b1e09e491a9f505aa3b4d629af524d830a0ea7a84a9b3368f344e9bde082ba71b7b56a01b5805ab06dbde082dafdc06054b03775e3448851c955c5352542fcc4c40149f1fe2fc0ee003662fc4c5c91ef8f779414fe1a03a1c908d9626d7d51dd0050a2674f809478a224e85c274de8a6f6de8a7e377ff1f03c320aad1b7cb8d24fc6876a38de2ce8fa04f9e3f99a70a1aad9266b737b44c7f321bf1a27ab027031cf4ca5ec58101b937bcf3a30c3e7c89f6bab168bd994c29e62d2eae91aae63c0bcfae1a6912437d647300ab308a7294b11571e08b1e19976cb667943f4cf518bb40804', 1798727371411280, 0);
INSERT INTO intake.messages VALUES (1798727372527257, -4473781791386772613, NULL, 880, 1, '\xb927caff9d286ac21186dc6821c58044', 'acme', 'wa', '\x28b52ffd61017002c50a00440ca200a4005901797b2273686f70646561647b3a2f2f3132372e302e302e313a32393437312f7374617475732d6f6e63652f3431302f706f737467726573206f6620637573746f6d2d3630315430393a30303a30307d015818b927caff9d286ac21186dc6821c58044cef08da823f4edac02eeda165697038200a001aa00500520b172d0184223c70aa9796402640362776105a0d40200036d041b80719441bccb21b1a7006c0268056406a000a100782f0878680b009897090aa117d3033a2809f97e010238fc22801a90153a8c5c088b6355dc2bbc6989c04c28c0f73fad755c8bc9b8302fcbc72bcc4a00c251707c24b776e60da4c3309eafa3272be094973fca92007d518cdb2a32b18bd3c6e06b5477c0371170673efbc0b5cdedbe96c98765cb10d1b26d401fd693889759033cace8acab0ecce8d4c5ec979ecac1d4a4b26cb7e61260c4050142e42853727b0334c2518b880804', 1798727372527255, 0);
INSERT INTO intake.messages VALUES (1798727372645849, 7281615773912027211, NULL, 692, 0, '\x054bd2663569d9ce0918d71258591865', 'acme', 'wa', '\x28b52ffd6101b401f50700e3482251620a38030d97014144591418f3a5f78a7259d1714104d3c08940ce9a9814ccf54ae385b4f2b0decb64a101032c89c9390df1600f295e845c57c6282e2cd81910cca8d1c72be6672ae4288030f9334a49b333660ae092862f9f62f4bccc248d4f28ad515aeb9457a9a63db9117ea8e0708aaab4398336bd291f90ac8a0af6a66e9cd051c955c535252cfce306b01bcf6433885f12013988567eae0a1ebece25aaf6a6836e6078fe162efeeb93506a0fd24aa8b37bbe51b9018e22a41d7c69a91da739ba6b79c638102d61878b64625dc7e6589dd4b6cc383c7e5ccc0d088fd693358ed4886ec873b511376f81166499166a5237ac6d8e5a74c821', 1798727372645847, 0);
INSERT INTO intake.messages VALUES (1798727372923928, -1899006593112258618, NULL, 702, 0, '\x4f76f4c4d01630edd8daf24c643e550d', 'acme', 'wa', '\x28b52ffd6101be01250800f408a200a4005901347b2273686f706469736d697373206f6620637573746f6d6572227d2d3630315430393a30303a30307d0158184f76f4c4d01630edd8daf24c643e550d47c225fd06b1844302eeda1c6416038200a001aa00506417074b8c981f0953b1c1c964026903627761051802000372041bc69ce7226cc4d28aa600710268056406a00878510b001716090aa02cfce306ba1bcf6433886b12a1398856b7ae0a20be1e264a01ee877c60f508a8f6c8af52c2d4a278f301a50539c7ca1d308f9036e0cb4b77acb6d15ee61be3c0b5886d6e5289769136083a5383c5c6ad08849fdd58f6f0d8d600504dc1888ad686f5f3abb6509bd77251deb03b7314588b6001', 1798727372923926, 0);
INSERT INTO intake.messages VALUES (1798727371299752, 4179275543731795355, 6600409536936585389, 1308, 0, '\x376f041e347b535c16f553904e2a6635', 'acme', 'wa', '\x28b52ffd61011c040d0f00739446369b38f732db7eefb97fffdf665af9d5a7f7f8eb7df1c7d4acdaa497ec1a6f5293643ecb5ecf93a4bff44d882f7366ec9de34d9af76a727b4f3bd794e6ca3fadeebbede67dd70bb079c1872a490a882e2a2e292e293105f4e083cb80273794524a95811320a22cca1459b498c041cbc66563fea1cffc4157f05b6da95142448f5c4dcc8ca20ad2fa1a0d0082281bc038f65e4e2e1f682c2011448a831a474dec09e67a611d190486882006f0620283e5cb7c99832ca93b9906b000928352bae80107981a7dbc9eb00382278670f0c200f23901900b45842c90419113ec402cb86792c62794d628ad75caab54d3a082c329aad2e60cda505a2fb8a06edc6dad5a402da0166c5b2fb8a0563f301815ec4ddd380162547255714d094ffc654102db123a04796188a7aa1dab45d32a4bf36abc64f47cd6b251404441ea4fd82d6c838a86e8469ca5b3550b4a4d0cc307e86cf9e80c86bab480d9aebd17829b3e25789384cf87333082ce50d2b46a520a54349beec708df4c2d2688090355c62d06be290f8b4e4ef2310f6dc0a36ae76dda6004b1317cc8acc6c9aafa5b6c33d3273b368695c7dd631dcce899e3e7e0a98523364939a71857b32cb90e467ae5959bbc2a39c81f599cd7222d9b12465c2241a839deb75bccc60d199ea36c932b0a', 1798727371299749, 0);
INSERT INTO intake.messages VALUES (1798727373149429, -7909377963741829577, NULL, 599, 0, '\x376f041e5a333cc1d2dc30b167ba784b', 'acme', 'wa', '\x28b52ffd61015701b5070003492251625c06f010655160cc97de0bca15346ab227246140d41035b120ccf57ab95e482b0f3b5fe6cb1c6449ddc9348005901c94d28590eb8731ca880513848c01a8d1c7e98596159c34e5fc7a884e341541d910a30a0cee9203b1e09e491a9f505aa3b4526d46514105875354a5cffc36c52721f96d8024f0ff29209593a8606feac6c903a392ab8a6b4a29fc372bef2ef115f17e32373201440d6124d806d0006e136d4326a59044e5838d8a7e3916f8de6fc456fbccf2066caece383b9ead2514fbbc161d79adb48bc27ff162c4032ace50ce6ed5a1460e24122c878d014d20b02b2e7010e280e7d92dc5fd86dc9fa3c06a1108', 1798727373149427, 0);
INSERT INTO intake.messages VALUES (1798727373158210, -4261452628995356892, NULL, 276, 0, '\x376f041e4a2f2281dfc78b004175eb75', 'acme', 'wa', '\x28b52ffd61011400650500c3471d51629ad89ab80c7872633e059de888b22830e68bf914b439833643e21f3ab97a7819243608ac280c0ea77c3d0b86af4146d7cb1d737c9106141a14a42656028b5326a5354a6b9df22ad5aedbd600d4e8e385b4f230f32958becc5754b037650eb2a4ee641ac002480e4ae9c28158700bb98018a50413fc40ca29fece8292ccc0b561835aca30a03b119366a34d6af83eb4f60d9ab83d566f2e01959b09707cd277d95eb149f5b245da', 1798727373158208, 0);
INSERT INTO intake.messages VALUES (1798727373158211, -1088164443445696514, NULL, 87, 0, '\x376f041e8767e5645e7c6413dccd24fc', 'acme', 'wa', '\x28b52ffd2101578502001404a101a90050376f041ec9a16f35f1ad1d10463121f46473686f7002640267686973746f727903627761050006f407800aa00ba101819a005b8976ac14f6d1fdf6b403fc15ec28db5539a90aa33011', 1798727373158208, 0);
INSERT INTO intake.messages VALUES (1798727373158213, -6698316303820147937, -1088164443445696514, 433, 0, '\x376f041e9a005b8976ac14f6d1fdf6b4', 'acme', 'wa', '\x28b52ffd6101b1001d060083071c51629ae4c626a3014f6e9e9ea8804a10652e2930e68bcd19b41912ff10ca65c1f035c838bedc31c7176940a141416a6225b03865525aa3b4d629af52daa534edd26d0d408d3e5e8ac2e070cad76b127ef329f85fe62b2ad89b3207595277320d60012407a574e1402cb8855c574629011efc7daa6be0141f1f95f2e769e02d52d9d660b6b32ce51e9a82b0b5c3ac32ce679c919cf3d38c78f380e6b756f0605ac7e9f6c963f46fc4ad65cedd230009cdfa4fea84bebbae95ad6f27551e89ef03', 1798727373158208, 0);
INSERT INTO intake.messages VALUES (1798727373176112, -7572884374457256398, NULL, 282, 0, '\x376f041ef62d7b8dc1e8b734b419df9c', 'acme', 'wa', '\x28b52ffd61011a00e505004408a200a40040015818376f041ef62d7b8dc1e8b734b419df9c4637ae5a7044a3bbeeda203d2daa0050c9a16f35f1ad1d10463121f46473686f700264026764656c657465640362776105eeda20604806f53630315430393a30303a3030702d041b0aaafa72167546a1f504f405a50268637573746f6d6572056406a008600b002f2d090aa014fce306161acf6433888f1d917d964897bb9c7fc127014e87d65ac3cb7de89c106d24bfb7223fc9ededd1da8c5a81e93c247db2aa54', 1798727373176109, 0);
INSERT INTO intake.messages VALUES (1798727371314656, -998028249053248398, 6600409536936585389, 1313, 0, '\x376f041e5597510b9d4b05a9d52d64af', 'acme', 'wa', '\x28b52ffd61012104050f00935447a72ebf5933dda7c524c5b9cce7d6e7af1853b3f7d393779fbeccfaebabadd727c7be777df6b29266a5bd3621beb898192fbf6725f5a6dbf419f732fbbfc9f3acb4baefb69bf75d2fc0e6051faa242920baa8b8a4b8a4c414e0c61b2e039edc380122caa210837e4815b4f9bda10dd06763fea1cffc43575087897c64800700c8a989995154415a5fa30140106503788dbd9793cb0701e8c1830c0e9d0148d4c49e60ae17d69141606822c4173368352c5fe6cb1c6449ddc9348005901c94d2851b65c0d4e8e3b500e7830f4300c083034498b4328078e9d1c180a11a8c1c8805f74cd2f884d21aa5b54e79956a1a5470384555da9c419ba0d590527bc10575e36e6bd5026a01b560db7ac105b50f0c46057b53374e8018955c555c53024cfc6a4102e0123a04b96288a7aa1d2b48d3524b736d3c67f46c2d9f64249e85dbc8e496a221ae11e6350ab581a8b958f80015fb5c9ec950170898adb5f4427cd75758ef9290e910464670394a4aa0468a868a67df1d59211aab450164d6ac6a0c8b3112e51aa3f7057ceca89196a82ad9342da541bc0bdf2cab6172a1fe2ed92cff93118aa1f0b8d3586766f48ef8b9768abb88aaaab0c429642faeeb915ebd72d3542537f9232cb148db4dc92b2e1310f00507d8ed6cf10ddecc51600fbf06', 1798727371314654, 0);
INSERT INTO intake.messages VALUES (1798727373333221, NULL, NULL, 0, 0, '\x13e7bc096d44f76e1b26ef8100a2cca4', 'acme', 'wa', NULL, 1798727373333221, 0);
INSERT INTO intake.messages VALUES (1798727373550844, 401580349357519007, -945035766007135585, 973, 0, '\x203d7734f84878abada05727edf6c14a', 'acme', 'polled', '\x28b52ffd6101cd022d0c0003d341bed4ff5ed39affccd6d2dcbdc766ce26592ddf5c97d96ebdbf49f29df325f5de3ae3efa9edf99adcbcba09f105c61125a3256dceff5fcdb9cd1ddb93da3377dc6977df6d37efbb5e80cd0b3e54495240745171497161e191c5000118f243015490125380eb81418a08a42791d1003d88b226979411eb48d24b098c0d4cc98bcfd50308475c52609a5e7ab04dbe9628ad515aeb9457a9fe0102a62bb3288242ca0804a6e483a9085e62278c56ffdae4cb628bcdd146c4d303517a7a2420175300401019040235fa80236666aa80278d983c5514c2470190a2600982a86308b6c2b199491a9fd04a6b054f34a09546ebd353306a0b3f5470384585d3395fbbf7968d4aae2aae290130fc2c183a8c921a2cc5abbc17dc93aa80690a7a0034cbd3eb00acb116abff3db656a9f5b86f229f16e9d0160e2d588c0b1a6a09991f35dbf759608fb31a4449e79802a7a619874c653315137cf591111fe3cf6ce9480eb6402cb11b0e6243ac96d82fb954b51e1e69f61e1d906dd435837165fd7620bceb6a055f', 1798727373550842, 0);
INSERT INTO intake.messages VALUES (1798727374720150, 1057100038403257037, NULL, 692, 0, '\x9662dae5112bd1da0a20cf4b5fc4afc8', 'acme', 'wa', '\x28b52ffd6101b4010508008408a200a4005901307b2273686f707265647b206f6620637573746f6d2d3630315430393a30303a30307d0158189662dae5112bd1da0a20cf4b5fc4afc87b1fc1466225ab9a02eeda37cc94038200a001aa00506bc29722c7945833267a57bc64026803627761059602000371041b25d576789749be6ca600700268056406a008784f0b009594090aa02efce306b01bcf6433885f12013988567eaeca75af7399aabdeba01b2c9e3f858bfcf54983da53b606ea8c9e6faddc00bb08690cbeb474c76913dd759eb10f5c4bd8ee22995857b6394227353be3f33a7ed60f6573136cbbe35983909aa21d8a518587e69a24a1006730774f6c093704fc1c85948840', 1798727374720148, 0);
INSERT INTO intake.messages VALUES (1798727374926685, 8572402875395430596, NULL, 96, 0, '\xd82afb03625eea2eb79815d1b0184cdd', 'acme', 'wa', '\x28b52ffd2101608d02002404a101a90050d82afb036a24fc444029ae3a96225dce6473686f70026a636f6c6c656374696e6703627761050006f407800aa00ba1018123caa3e87dd84938c0ef9d5203fc1c64380f89926a07f47d01', 1798727374926684, 0);
INSERT INTO intake.messages VALUES (1798727374926687, 2378091188095527659, 8572402875395430596, 990, 0, '\xd82afb0323caa3e87dd84938c0ef9d52', 'acme', 'wa', '\x28b52ffd6101de029d08006408a200a4005901a87b2273686f70636f6c6c656374696e32206f662074776f637573746f6d2d3630315430393a30303a30307d015818d82afb0323caa3e87dd84938c0ef9d521a21efd1828e9c0d02eeda3af35c6a24fc444029ae3a96225dce64026a026c055f02000375041b85c5e008ed3b41eaa7007402680101a20878c10b015e5c090aa037fce306da209ecb621e872f421716bdbe42f4dd781de67c065016288cde19689eab1563f1abe8f74a0129e52a42f7c3c23426b54aa551f67d6e1decf1328dbe40556d93b444f8e1d1f786578d931bf1779966499d8cf4608a7b7b3e751646ed479e2393382d7c1a9b42818377a2087d59216ea0834abc3895abe8126942e9713652dc1b323f47d9262710', 1798727374926684, 0);
INSERT INTO intake.messages VALUES (1798727374934591, 6828329737602082326, NULL, 688, 0, '\xd82afb03d3518ee2052cc524431db89d', 'acme', 'wa', '\x28b52ffd6101b0016508005409a200a40059012f7b2273686f70636f6c6c656374696e7b626c6f636b206f6620637573746f6d2d3630315430393a30303a30307d015818d82afb03d3518ee2052cc524431db89da7f84a729ec3463902eeda3b123d038200a001aa00506a24fc444029ae3a96225dce64026a026703627761053f02000370041b6679249d304fda74a6006f0268056406a008784d0b003e3d090aa02dfce306ac1bcf6433885912c13888565daeca74af6b995279cf4236583c7fa28d54f549c31a54c0be0b80024337832ac098210d88af2c17300d0bbb5665ec02f70e76654879aa8b6c8cc2a46e679c5bb7cbfb71d8dc70b9b9496535c3e2ae27b17f200f5d7a26b015673360dd403d73d4228b6001', 1798727374934589, 0);
INSERT INTO intake.messages VALUES (1798727374950715, -6087248330627813432, -6087248330627813432, 740, 0, '\xd554bfee075cac0709a22cbdfb87c738', 'acme', 'line', '\x28b52ffd6101e4014d08008408a200a40059012965787465726e616c73686f7274327d2d637573746f6d373233353536302dd554bfee075cac0709a22cbdfb87c738e3b79788a923a3f4eeda3b513953c5436f9ab0f612c0bc0a3f65026a026503646c696e6504053b3630315430393a30303a30306b041bfcb5e24f7d4e2e01a70101a10878710b013a4bf2b1f4240009a2000aa032fce3078881f97a2753b36b0dbc5da93b809295ae4f9c20a20ca0d931040a78d41fb2dc06d0e5abc78e11284572b708251dc5ca6382c6aed6a4eb1467600b32ba6db9a4e744228341c5caf76003d0b8fd9ec2522a807b1ef9a4b5e0cf6aa83ce1f0378d8b0ebdb120ba6db7206e3d02773d5ef9c93bc9b58b9dcab72aac1d', 1798727374950713, 0);
INSERT INTO intake.messages VALUES (1798727374958105, 7447137839088328232, NULL, 363, 0, '\x203d7734ab7b497e13d0177940b69892', 'acme', 'bot', '\x28b52ffd61016b0055060023c81e51626618704d29c0f5c0204504d2333332e032e0c98d65da3ae76bf7de271065508e4481697a117ea8e0708a0ad7836df2b544698dd25aa7bc4af5d4d0475a7d17102f843c508009a8f0e1e7c00235310e6079c09428011a408d3e5e2cf9dae4cb628bcdd146c4d303517a7a242017530040b0158e8d90ebca28251cfc06544da922f65a0c9304f8e048123d73b9f2765b4c52b65d919dd2a75d12479801e601aca6ddd472db937d0846c9d6fe9fa5084df8d10cbd7bf140c9f8877d02e7b03c6a13d18cb8f908', 1798727374958103, 0);
INSERT INTO intake.messages VALUES (1798727374981755, -4762067287939691449, NULL, 377, 0, '\x203d7734c2e3720572a5e32ef2f06bf0', 'acme', 'bot', '\x28b52ffd61017900750600a3482051620a703d30481181f45c8d4597014f6e2ed3d6395fbbf77681288372240a4cd38bf04305875354b81e6c93af254a6b94d63ae555aa2db5c3d104fa7a431f69f5e402e2851032fe9842e5c4000444a9897100d303a6c489170650a38f12c655f372c9d7265f165b6c8e36229e1e88d2d32301b998020082ad706c845c574629011afce306d4a909f5008d4110fcb24aca12cdf1f26e6981579966241bc14fa9a46931f3d2022cdbdd8c5eb7437b449392c137a0037a68de585f6f1a17a729321e1bb0fc6013d12a75fa08', 1798727374981753, 0);
INSERT INTO intake.messages VALUES (1798727374994622, -1587934331199513873, NULL, 475, 0, '\x203d773485764c7b70ba0baccd49e169', 'acme', 'bot', '\x28b52ffd6101db00850700e349255162a280c235a50028a218a1e0609cfac5d235058117032a19f3e4c9cd9f0a067bb8aa73be76efbd6fa67ef1669740723805f4312542944581697a117ea8e0708a0ad7836df2c5810b8817426283c08ac24f25c5e45492fee9892c813dc060f17dc09b21aa26c601cc2585220650a38f97dad4d4174639bd36f9b2d86273b411f1f440949e1e09c8c51400106c856323e4ba324a0920fc805436008d32b92e3493ad6f75895c879e346f2d44320f1c8b034c583045869239b3780f1022ce6c79e3aa718de49b44368c9ffe163b069958c13d474a139d1e8bf97c9c611eb930a4286cce74a7fc3820da3a201f01', 1798727374994620, 0);
INSERT INTO intake.messages VALUES (1798727375681662, -6587454315386219307, NULL, 682, 0, '\xbbe4bcafb9406b9d238b13319546e511', 'acme', 'wa', '\x28b52ffd6101aa010d0800d408a200a40059012c7b2273686f707265667573206f6620637573746f6d6572227d2d3630315430393a30303a30307d015818bbe4bcafb9406b9d238b13319546e511f4b48a44ff0170db02eeda46787c038200a001aa00509cee8e2a1c9cacbbe19a2e7a64026703627761057e02000370041ba48095350272f70ba6006f0268056406a008784d0b007d7c090aa02cfce306a61bcf64338853126138885645ae0a1cbe7e254ad92d0bc1c0f0f08d1eae2a93506b0d02915c65c75ca372ff1b45483bf8b2523b467334d7f28b71205ac00ef7c844ba8ec5586ed4b9c03808f6f8801bd00e16ba1a1bd40823c49ada8897b7200bb23c0b358b1bd63f472d3a2410', 1798727375681660, 0);
INSERT INTO intake.messages VALUES (1798727375902980, NULL, NULL, 0, 0, '\x376f041ebbe02eca6bdf59e2d5cd0c6e', 'acme', 'wa', NULL, 1798727375902980, 0);
INSERT INTO intake.messages VALUES (1798727374941364, 680431784756689490, NULL, 836, 0, '\xbff35c4ad7e77859fadcb2dde4003cc4', 'acme', 'wa', '\x28b52ffd61014402d50900f40aa200a4005901757b2273686f7070656e64696e7b3a2f2f3132372e302e302e313a32393437312f646f776e2f343030206f6620637573746f6d2d3630315430393a30303a30307d015818bff35c4ad7e77859fadcb2dde4003cc42c53cdd95f2dcc4e02eeda3b2cb2038200a001aa0050bff35c4ac44f9de918c28127b7d64f266402670362776105b402000370041b30f00901a7407ce6a7006f0268056406a000a100781f08786e0b00b3b2090aa035fce30640209ecb621eeb2d0204169d014eef6d8e63dc820c0d5fa53daff0ab0198cbe0f2571e989d21601ee6317f97a14211a75ca5291f835e4613da06aa90d86ed5a7f1c25e17de40f18c00ad26b7e459321b7632c6fec7ee790ed57f9c24662b7740daacf23a1290f1e25ee98e03d8498be4341413f8cb153642c658b670c11b02044721253a1a', 1798727374941362, 0);
INSERT INTO intake.messages VALUES (1798727378971162, -9130419611218596028, NULL, 876, 0, '\xdcc049abf427fd17899bd1c730448350', 'acme', 'wa', '\x28b52ffd61016c02d5090053cb2b51620a9851e23240489449407449714581315f7a2f29970f35bb2d3f082080314aa8890961ae17cd0b69e561be9779c6025435e4040980045559b8d822e4ba32467161c166ae10d5e8e3a581007e1c5a3d41374221e4e81661e07002038b1460902076a8606326697c42698dd25aa7bc4a35edc98df04305875354a5cd19b4793a6940df0594e60bcca7dfbba06edc6dad5a402da0166c5b2fb8a056249fbe10481515ec4ddd382961547255714d0934fce30668209ecb621e432e0209160d3180ee634603022aa78f614b03f46f9afe0f136b802b8291309905f43a42049f7094283e7cfc69b11833505acc5ddde639c56a61ff16754eac6838f968bb8de555da62640f04f4b3dd95e886a8619b3c96109e721d94d3a9e7f28bd9d32daca5fa495cee221eee9ff3645bb0ca6b8178df902938ca36b9a2', 1798727378971160, 0);
INSERT INTO intake.messages VALUES (1798727378981482, 145951387349817314, NULL, 291, 0, '\x1c05436b3868ffc5c2c4f9129bf564a4', 'acme', 'wa', '\x28b52ffd610123001d06005409a200a400400158181c05436b3868ffc5c2c4f9129bf564a41f254675288edd47eeda78d267aa00507ab24ce431f8bab0197968416473686f7002696162616e646f6e65640362776105eeda7923f206f5362d30332d30315430393a30303a30305a020003722d041b0906cd51e6d8b1def504f405a50268637573746f6d657205647573657206a008600b00eeda78d2676967090aa010fce3061f1acf64331651f83f6727848780b1d3ac6865be0d9cb4ebbc3903966845135a2cb908926e5d853e', 1798727378981479, 0);


--
-- Data for Name: namesakes; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.namesakes VALUES ('\xcea5ed3a2958c42dd232dfd880700e09', '\x10d68b0699668dc2313703e8034c8be5', '\x81821a6b9c10881a8315b51b');


--
-- Data for Name: never_updated; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.never_updated VALUES (1);


--
-- Data for Name: orphan_files; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.orphan_files VALUES ('third', 4045127383322460, 4045127363258758, 'third/2c/4045127362-61c2c7cd44c0794af60f1cec', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798727392564292, 1798727372546261, 'acme/d4/1798727372-cf0277942442c41e0d2949bc', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798727394986136, 1798727374970937, 'acme/d4/1798727374-0f19e3c95e64a2df6f11f7aa', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798727395955574, 1798727375942574, 'acme/5e/1798727375-8d38e0c7e5e8bf19b0fade4a', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798727397702527, 1798727377682951, 'acme/5e/1798727377-6f9730414dd803820ef39ef2', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798727391002352, 1798727379002355, 'acme/5e/1798727378-bf060d57db262993d0b4e993', NULL, NULL);


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.outbox VALUES (1798727375902980, 1798727375902980, 1, 'acme', 'wa', '\x81a2001b000663eeda49d9040150376f041ebbe02eca6bdf59e2d5cd0c6e');
INSERT INTO intake.outbox VALUES (1798727378971162, 1798727378971160, 1, 'acme', 'wa', '\x81a2001b000663eeda78aa1a0150dcc049abf427fd17899bd1c730448350');
INSERT INTO intake.outbox VALUES (1798727378981482, 1798727378981479, 2, 'acme', 'wa', '\x82a3001b000663eeda78d2680150000000000000000000000000000000000c56321409b9ad1765a1c5a46312096162616e646f6e6564a2001b000663eeda78d26a01501c05436b3868ffc5c2c4f9129bf564a4');
INSERT INTO intake.outbox VALUES (1798727378991920, 1798727378991918, 1, 'acme', 'wa', '\x81a2001b000663eeda78fb300150376f041e5597510b9d4b05a9d52d64af');
INSERT INTO intake.outbox VALUES (1798727379002354, 1798727379002352, 1, 'acme', 'wa', '\x81a2001b000663eeda7923f201501c05436b3868ffc5c2c4f9129bf564a4');


--
-- Data for Name: people; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.people VALUES (4045127363644547, 4045127363644546, '\x7fff6199e02a5fbf609e4a2fd85dcfa2', 'third', '\xa700507fff6199e02a5fbf609e4a2fd85dcfa2016965766f6c7574696f6e02a3006965766f6c7574696f6e016473686f7002817232303040732e77686174736170702e6e6574031b000e5f059b947421041b000e5f059b94cc8306817232303040732e77686174736170702e6e657407817232303040732e77686174736170702e6e6574');
INSERT INTO intake.people VALUES (4045127366107987, 4045127366107986, '\xd0e3c9329faad898b132635b3cbad4c8', 'fourth', '\xa70050d0e3c9329faad898b132635b3cbad4c8016965766f6c7574696f6e02a3006965766f6c7574696f6e016473686f70028277313535353031303040732e77686174736170702e6e65746d393837363530313030406c6964031b000e5f059bba6353041b000e5f059bba6353068277313535353031303040732e77686174736170702e6e65746d393837363530313030406c6964078177313535353031303040732e77686174736170702e6e6574');
INSERT INTO intake.people VALUES (4045127366701949, 4045127366701948, '\x3ab6369bbdf0b7cea003dad704e073a9', 'fourth', '\xa700503ab6369bbdf0b7cea003dad704e073a9016965766f6c7574696f6e02a3006965766f6c7574696f6e016473686f70028177313535353031393940732e77686174736170702e6e6574031b000e5f059bc3737d041b000e5f059bc3737d068177313535353031393940732e77686174736170702e6e6574078177313535353031393940732e77686174736170702e6e6574');
INSERT INTO intake.people VALUES (4045127366897628, 4045127366897627, '\x17da8094f0ee04e9b6758774899d6b70', 'fourth', '\xa7005017da8094f0ee04e9b6758774899d6b70017265766f6c7574696f6e2d7265667573696e6702a3006965766f6c7574696f6e017773686f704065766f6c7574696f6e2d7265667573696e6702817232303040732e77686174736170702e6e6574031b000e5f059bc66fdc041b000e5f059bc66fdc06817232303040732e77686174736170702e6e657407817232303040732e77686174736170702e6e6574');


--
-- Data for Name: polling_leases; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.polling_leases VALUES ('acme', 'polled', 4250703196917048192, 1798727386566739);


--
-- Data for Name: probes; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.probes VALUES (1, 1798727375664157);


--
-- Data for Name: purges; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: refill_lease; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.refill_lease VALUES (1, 0, 0);


--
-- Data for Name: refusals; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.refusals VALUES (1798727375701292, '\xbbe4bcafb9406b9d238b13319546e511', 'acme', '\x66612074657374');


--
-- Data for Name: refused_credentials; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.refused_credentials VALUES (4045127364113611, 'fourth', 'evolution-refusing', NULL);
INSERT INTO intake.refused_credentials VALUES (4045127364114006, 'fourth', 'twilio', NULL);


--
-- Data for Name: refused_webhooks; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.refused_webhooks VALUES (4045127367701408, 1, 'fourth', 'twilio', 'the signature or secret is missing or wrong');


--
-- Data for Name: removed_dated_files; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.removed_dated_files VALUES (4045127362000000, 'third/2c/4045127362-61c2c7cd44c0794af60f1cec');
INSERT INTO intake.removed_dated_files VALUES (1798727372000000, 'acme/d4/1798727372-cf0277942442c41e0d2949bc');
INSERT INTO intake.removed_dated_files VALUES (1798727374000000, 'acme/d4/1798727374-0f19e3c95e64a2df6f11f7aa');
INSERT INTO intake.removed_dated_files VALUES (1798727375000000, 'acme/5e/1798727375-8d38e0c7e5e8bf19b0fade4a');
INSERT INTO intake.removed_dated_files VALUES (1798727377000000, 'acme/5e/1798727377-6f9730414dd803820ef39ef2');


--
-- Data for Name: removed_files; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: reply_files; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.reply_files VALUES (4045127365091300, 4045127370091300, '\xbfb7512a04fd5e97647aa2445bc18306', 'fourth', 'bfb7512a0bffb1be3fad4b031fc7eb5d-6fe4d7cec2b820d4', 'bot', 'fourth/c7/4045127365-77a0b1bdde54f32fe25b6333');


--
-- Data for Name: scrubs; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.scrubs VALUES (1, 1, 0);


--
-- Data for Name: served_sources; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.served_sources VALUES (4045127356222110, 'other', 'bot');
INSERT INTO intake.served_sources VALUES (4045127356222110, 'other', 'line');
INSERT INTO intake.served_sources VALUES (4045127356222110, 'other', 'wa');
INSERT INTO intake.served_sources VALUES (4045127356222110, 'third', 'evolution');
INSERT INTO intake.served_sources VALUES (4045127356222110, 'third', 'generic');
INSERT INTO intake.served_sources VALUES (4045127356222110, 'third', 'meta');
INSERT INTO intake.served_sources VALUES (4045127356222110, 'third', 'twilio');
INSERT INTO intake.served_sources VALUES (4045127356222110, 'third', 'waha');
INSERT INTO intake.served_sources VALUES (4045127364252654, 'fourth', 'evolution');
INSERT INTO intake.served_sources VALUES (4045127364252654, 'fourth', 'evolution-refusing');
INSERT INTO intake.served_sources VALUES (4045127364252654, 'fourth', 'generic');
INSERT INTO intake.served_sources VALUES (4045127364252654, 'fourth', 'generic-busy');
INSERT INTO intake.served_sources VALUES (4045127364252654, 'fourth', 'twilio');
INSERT INTO intake.served_sources VALUES (1798554570144135, 'acme', 'bot');
INSERT INTO intake.served_sources VALUES (1798554570144135, 'acme', 'line');
INSERT INTO intake.served_sources VALUES (1798554570144135, 'acme', 'polled');
INSERT INTO intake.served_sources VALUES (1798554570144135, 'acme', 'wa');


--
-- Data for Name: settings_head; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.settings_head VALUES (1, 4045127369027647);


--
-- Data for Name: source_accounts; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.source_accounts VALUES (7935925920598533516, 4045127367335404, 'fourth', 'twilio');


--
-- Data for Name: sources; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.sources VALUES ('other', 'bot', 0, 0);
INSERT INTO intake.sources VALUES ('other', 'line', 0, 0);
INSERT INTO intake.sources VALUES ('third', 'meta', 0, 0);
INSERT INTO intake.sources VALUES ('third', 'twilio', 0, 0);
INSERT INTO intake.sources VALUES ('third', 'waha', 0, 0);
INSERT INTO intake.sources VALUES ('other', 'wa', 4045127356892197, 0);
INSERT INTO intake.sources VALUES ('third', 'generic', 4045127363258757, 0);
INSERT INTO intake.sources VALUES ('third', 'evolution', 4045127363644550, 0);
INSERT INTO intake.sources VALUES ('fourth', 'generic-busy', 4045127365156798, 0);
INSERT INTO intake.sources VALUES ('fourth', 'evolution', 4045127366701952, 0);
INSERT INTO intake.sources VALUES ('fourth', 'twilio', 4045127367335406, 0);
INSERT INTO intake.sources VALUES ('fourth', 'evolution-refusing', 4045127367352355, 0);
INSERT INTO intake.sources VALUES ('fourth', 'generic', 4045127367352358, 0);
INSERT INTO intake.sources VALUES ('acme', 'polled', 1798727373583231, 0);
INSERT INTO intake.sources VALUES ('acme', 'line', 1798727374950715, 0);
INSERT INTO intake.sources VALUES ('acme', 'bot', 1798727374994622, 0);
INSERT INTO intake.sources VALUES ('acme', 'wa', 1798727375681662, 0);


--
-- Data for Name: stored_workspaces; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.stored_workspaces VALUES (4045127363991928, 4045127364006189, 0, 0, 0, 'fourth', '\x0a06666f7572746810f8b2e8dcd9e0970722ee0868e61d73bbfd3e1e8cfbd97fca3d63018406ec944254d9b510342926e4b66724a0e36cf0cc59209d7048ed8ec85e09b88140daa781674006deb0927445e397180b0026c1fe185cf4a94aa071fd09d9e176c9a45adfd63c0a443be11bb0e1972769dd803829f7e2020b3ee6dbee1657cf295ac17218553c879f6957a4dd535cd8c2e6a79400da379392cce385d92e93141cc3c3ad9210d659128f486867bf2819b3609d773e14fbd50b22ee862287a1666780ccb40d010995eb169c0c88b089e611b809ebd18d900609687d613685d60adbe4539b5b995a6439cfa1d5dc334665b9be92afbfb5b53e97de6b30fb5b08d3e362be66e69c29c14c1390e82488ec0f4143d9eceadcc5bee645dcb0b612db96ea641c1f3a52df12d778e7e660227db134edd03c0f6004cb5dbb66348440e30896d9dd18bbd3e6dc48b563634ff0cb18030de8fccd77096fae46894540a90f8c965e1ecd127db2f1505f1e0fe0b69fd3dd25c26f87713b8a10c6882baf38be72178c4c02f6c6752bacaa7bca860bf92a8ba458ed61d587d65a338d5f6e2e47f7d1abab33dd63d6468ea66749b6a7fa3237b1fe932e6b998f0517bb1b569c7f87f0a7b5070fc1da7d7e7c2e42ed8db34601cc14dd71e2adc31b187510b857edc966b4bc19af4a8e023068f2b10180ae8749a00ccf3a047a015aefe436c7ea4f697d36b079760d0f440c86cbaa3ea7cc612277cde8931fcbe9685977ce5fdf8a0690928cc064f19a0297f37d7ce97cf0af73641cf195628c2e425da91dc8f38aa79e517099888d037d4a7f5a53fa18f366339f44c9998a6ef1e98f78b690eee72e4aced469a6fb91613e434fa9dfe8251ba96989d3b71d21c5cd000c22c61257493d64071b660806d43727381144884a78af57df602ca144c6f20692f98f2dfd021e63564b1c5ef9d04154a84e58f88f9dd78dbb54f6f9e76515f892eff0c521b2e9c50e6e4fa16cc4c98e2d084df8afbc76534f6de3b0b49564149c597420c2a9a2fbb0f7faa0eec79bbad4e70b20a259da2f39e466d9a938b969cd77d1ac3513bff03814b68abd2a15554a8abc2737aa9a877f32d57535bb9a9241ff7d819786de9355c163e93eb796045829a8ced029f56b2413562f1749e0c255a53a43d9e209ecd472c2f150766fb445a01d901571e9a3ded88c4fbc496a215f84c97771dbafb53a5d3bde9746c97d396227fa0af75400ec147544d8f371d6ba839f369cfe166f3e893a842a4305b9b706b914e0d3f3ff48f7f05e7bb6e1419331e6502eca0554c2c6f38e5cd46a861cdc727f6ba24256291d6142e6dfc2d84579cc5475bdf9f213b29e660eca0be744aab8d7916669510ccfeef9a7a786b8cd982f3427470d516574520ce69d25772e35a7fc02e8c6ac14e3f9396d0f53b92ade18db8b8bf5d2d4e32cbd122436f6e4fab430ab490e004d9c7d2748628a1bc12e5378bbc31aabda38352a1c610bcf457e27d0ebb529a719b45f661d8c52ecb7259a0439c54d2f1144659fee57446bb8b8a95a13a6a4071d73903127692d5bcdf9659d3be37ed986360b680faf7f474657c62e129d07d70beb5f8fcc726787cf99a8d62ac30668e61d73bbfd3e1e57427a713a8d906f77c3e5ed4e9558ea00b5502e4255b5a61dc0a28ffe486e5e2f8dc60347a789ea1033946527c1957fade5b144f2d3a0c7c78810f37624092fc032aea29d0b391d324d3473b2bb2779f1ed253857a73e8778d624aa5cc3e917710722154d19ce22896a26fe2631a4751d9a951ccd43cbd417050aa307a2d0da96ff5217993d671316bc34c7020e4dbd940d5e853a26e93e42ddcb0c69e00d081e999cbfd396f3736e8a76b36b14fe240d322faea20282e1df85e9ea3f2a7501f2451d9c1898217c24f59f3a8ec9cecc6680e20d815076d2b5d75dae696639579c6a30210b5d89c3123420054ee070919b19f0a36dbc6bb15fb0670d57b98b3df800c1116d213252653bb223301db5ca5e6efabf594f51063361e468f502cb8130b12fed4fd1adaae8aabd57363b638bf3ebfbfebea4ec18c48848a44566d02579bb0f664b1f94b5f29f6621ac95b5a429dbfa44be034d4a57820991a5e6c9316f8a5bc894ae07bed8c4611b262f243d0a6a0851eb57d3ef7c5167a9dd3eac6e72a228438b05fa8c77f70eb85bb4bf6cc818789ac7ecb176de4bead5aa563165f95167a0906f38ce2a98340768ea79438d272b5160610ee3becf2f183e14c1fb3160bec0ef1f7e6536648c3f5ed3d2e75a31757ddfabb5b014a933f7f0cec4f05319a8fa29b1979de2c77d8c2c36184c162fe3e544bab2d519ac4bcfd527352b7a5fae2971c8b98528cad7cfa21ea4e571566a807c72c8623d80e84a41d79e6c45a9c94a034b8654f23b001196c495218e0e5bf6dac53da7a7319d6dddb7ac2f54e6a494379b3eab4044d02fe2f46f669a94315cced179e8d884e1247e78ac700e6580bc6d0411ab9594b397ea1d4a00c71afe4c57d3f6af1c413ba4097bf34b98f489c2d6f841c6aaae4790ad153c15512cca439b509331279b48653c1ce2b4e0c9d312ad0c7385e44c04d705311ce0628305b2660557a79098d242d6445b8ac223559a6c759aefa0a5c91fb6c7f919733f56e5ed11cec449a20bd3b3af9f93df21cffe9c72e51a999b1f86705d4e26f45ccb4c4f221aceb7e53790fb120c8effc6b9ad587b83876649fd9ba6431e18c7aac8daa66b56309e0e1709c504a35c1bd1140ca24f241f6ddbc0cf7624b33d63f92df2767a9261e875c9');
INSERT INTO intake.stored_workspaces VALUES (4045127363950979, 4045127369027647, 4045127363950979, 446866104924702492, 0, 'deleted', '\x0a0764656c657465641083f3e5dcd9e097071883f3e5dcd9e097073083f3e5dcd9e09707');


--
-- Data for Name: upgrades; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: workspaces; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.workspaces VALUES ('other', 4045127356892197, 0, 0, 0, 0);
INSERT INTO intake.workspaces VALUES ('third', 4045127363644550, 0, 0, 0, 0);
INSERT INTO intake.workspaces VALUES ('fourth', 4045127372056133, 0, 2246399996482172, 0, 0);
INSERT INTO intake.workspaces VALUES ('acme', 1798727379002355, 0, 0, 0, 0);


--
-- Name: _sqlx_migrations _sqlx_migrations_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);


--
-- Name: albums album_by_id; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.albums
    ADD CONSTRAINT album_by_id PRIMARY KEY (id);


--
-- Name: conversations conversations_by_id; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.conversations
    ADD CONSTRAINT conversations_by_id PRIMARY KEY (id);


--
-- Name: decisions decisions_by_id; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.decisions
    ADD CONSTRAINT decisions_by_id PRIMARY KEY (id);


--
-- Name: feed feed_in_order; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.feed
    ADD CONSTRAINT feed_in_order PRIMARY KEY (workspace, "position");


--
-- Name: history history_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (id);


--
-- Name: includes includes_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.includes
    ADD CONSTRAINT includes_pkey PRIMARY KEY (pattern, workspace);


--
-- Name: jobs jobs_by_decision; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.jobs
    ADD CONSTRAINT jobs_by_decision PRIMARY KEY (decision_id, consumer);


--
-- Name: last_claims last_claims_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.last_claims
    ADD CONSTRAINT last_claims_pkey PRIMARY KEY (workspace, consumer);


--
-- Name: marks marks_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (mark);


--
-- Name: messages message_by_id; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.messages
    ADD CONSTRAINT message_by_id PRIMARY KEY (id);


--
-- Name: names names_by_id; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.names
    ADD CONSTRAINT names_by_id PRIMARY KEY (id);


--
-- Name: never_updated never_updated_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.never_updated
    ADD CONSTRAINT never_updated_pkey PRIMARY KEY (id);


--
-- Name: pauses pauses_by_conversation; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.pauses
    ADD CONSTRAINT pauses_by_conversation PRIMARY KEY (conversation, consumer);


--
-- Name: people people_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (address_key, id);


--
-- Name: probes probes_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.probes
    ADD CONSTRAINT probes_pkey PRIMARY KEY (id);


--
-- Name: purges purges_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.purges
    ADD CONSTRAINT purges_pkey PRIMARY KEY (workspace);


--
-- Name: tombstones removed_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.tombstones
    ADD CONSTRAINT removed_pkey PRIMARY KEY (id, workspace);


--
-- Name: reply_counts reply_counts_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.reply_counts
    ADD CONSTRAINT reply_counts_pkey PRIMARY KEY (thread);


--
-- Name: restores restores_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.restores
    ADD CONSTRAINT restores_pkey PRIMARY KEY (id);


--
-- Name: reviews review_by_id; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.reviews
    ADD CONSTRAINT review_by_id PRIMARY KEY (id);


--
-- Name: scrubs scrubs_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.scrubs
    ADD CONSTRAINT scrubs_pkey PRIMARY KEY (id);


--
-- Name: settings_head settings_head_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.settings_head
    ADD CONSTRAINT settings_head_pkey PRIMARY KEY (id);


--
-- Name: shared_watermark shared_watermark_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.shared_watermark
    ADD CONSTRAINT shared_watermark_pkey PRIMARY KEY (id);


--
-- Name: source_watermarks source_watermarks_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.source_watermarks
    ADD CONSTRAINT source_watermarks_pkey PRIMARY KEY (workspace, source);


--
-- Name: stored_workspaces stored_workspaces_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.stored_workspaces
    ADD CONSTRAINT stored_workspaces_pkey PRIMARY KEY (name);


--
-- Name: threads threads_by_id; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.threads
    ADD CONSTRAINT threads_by_id PRIMARY KEY (conversation, id);


--
-- Name: turns turns_by_id; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.turns
    ADD CONSTRAINT turns_by_id PRIMARY KEY (id, consumer);


--
-- Name: workspaces workspaces_pkey; Type: CONSTRAINT; Schema: albums; Owner: -
--

ALTER TABLE ONLY albums.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (workspace);


--
-- Name: _sqlx_migrations _sqlx_migrations_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);


--
-- Name: addresses addresses_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.addresses
    ADD CONSTRAINT addresses_pkey PRIMARY KEY (id);


--
-- Name: copies copies_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.copies
    ADD CONSTRAINT copies_pkey PRIMARY KEY (original_id, holder_id);


--
-- Name: deliveries deliveries_by_id; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.deliveries
    ADD CONSTRAINT deliveries_by_id PRIMARY KEY (id);


--
-- Name: downloads downloads_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.downloads
    ADD CONSTRAINT downloads_pkey PRIMARY KEY (id, workspace);


--
-- Name: failed_replies failed_replies_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.failed_replies
    ADD CONSTRAINT failed_replies_pkey PRIMARY KEY (message_id);


--
-- Name: failure_runs failure_runs_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.failure_runs
    ADD CONSTRAINT failure_runs_pkey PRIMARY KEY (workspace, source, work);


--
-- Name: forgotten_files forgotten_files_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.forgotten_files
    ADD CONSTRAINT forgotten_files_pkey PRIMARY KEY (id);


--
-- Name: forwards forwards_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.forwards
    ADD CONSTRAINT forwards_pkey PRIMARY KEY (delivery_id, workspace);


--
-- Name: gaps gaps_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.gaps
    ADD CONSTRAINT gaps_pkey PRIMARY KEY (workspace, source, began_at);


--
-- Name: gateway_accounts gateway_accounts_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.gateway_accounts
    ADD CONSTRAINT gateway_accounts_pkey PRIMARY KEY (id);


--
-- Name: heartbeat heartbeat_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.heartbeat
    ADD CONSTRAINT heartbeat_pkey PRIMARY KEY (id);


--
-- Name: history history_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (id);


--
-- Name: includes includes_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.includes
    ADD CONSTRAINT includes_pkey PRIMARY KEY (pattern, workspace);


--
-- Name: last_deliveries last_deliveries_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.last_deliveries
    ADD CONSTRAINT last_deliveries_pkey PRIMARY KEY (workspace, source);


--
-- Name: last_outbound last_outbound_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.last_outbound
    ADD CONSTRAINT last_outbound_pkey PRIMARY KEY (conversation);


--
-- Name: marks marks_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (mark);


--
-- Name: mentions mentions_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.mentions
    ADD CONSTRAINT mentions_pkey PRIMARY KEY (message_id, delivery_id, workspace);


--
-- Name: messages messages_by_id; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.messages
    ADD CONSTRAINT messages_by_id PRIMARY KEY (id);


--
-- Name: namesakes namesakes_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.namesakes
    ADD CONSTRAINT namesakes_pkey PRIMARY KEY (shared_id, message_id);


--
-- Name: never_updated never_updated_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.never_updated
    ADD CONSTRAINT never_updated_pkey PRIMARY KEY (id);


--
-- Name: outbox outbox_in_order; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.outbox
    ADD CONSTRAINT outbox_in_order PRIMARY KEY (workspace, source, "position");


--
-- Name: people people_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);


--
-- Name: polling_leases pollers_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.polling_leases
    ADD CONSTRAINT pollers_pkey PRIMARY KEY (workspace, source);


--
-- Name: probes probes_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.probes
    ADD CONSTRAINT probes_pkey PRIMARY KEY (id);


--
-- Name: purges purges_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.purges
    ADD CONSTRAINT purges_pkey PRIMARY KEY (workspace);


--
-- Name: refill_lease refill_lease_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.refill_lease
    ADD CONSTRAINT refill_lease_pkey PRIMARY KEY (id);


--
-- Name: refusals refusals_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.refusals
    ADD CONSTRAINT refusals_pkey PRIMARY KEY (workspace, message_id);


--
-- Name: refused_credentials refused_credentials_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.refused_credentials
    ADD CONSTRAINT refused_credentials_pkey PRIMARY KEY (workspace, source);


--
-- Name: refused_webhooks refused_webhooks_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.refused_webhooks
    ADD CONSTRAINT refused_webhooks_pkey PRIMARY KEY (workspace, source);


--
-- Name: removed_dated_files removed_dated_files_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.removed_dated_files
    ADD CONSTRAINT removed_dated_files_pkey PRIMARY KEY (named_at, object);


--
-- Name: removed_files removed_files_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.removed_files
    ADD CONSTRAINT removed_files_pkey PRIMARY KEY (object);


--
-- Name: reply_files reply_files_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.reply_files
    ADD CONSTRAINT reply_files_pkey PRIMARY KEY (object);


--
-- Name: scrubs scrubs_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.scrubs
    ADD CONSTRAINT scrubs_pkey PRIMARY KEY (id);


--
-- Name: served_sources served_sources_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.served_sources
    ADD CONSTRAINT served_sources_pkey PRIMARY KEY (workspace, source);


--
-- Name: settings_head settings_head_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.settings_head
    ADD CONSTRAINT settings_head_pkey PRIMARY KEY (id);


--
-- Name: source_accounts source_accounts_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.source_accounts
    ADD CONSTRAINT source_accounts_pkey PRIMARY KEY (workspace, source, account);


--
-- Name: sources sources_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (workspace, source);


--
-- Name: stored_workspaces stored_workspaces_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.stored_workspaces
    ADD CONSTRAINT stored_workspaces_pkey PRIMARY KEY (name);


--
-- Name: orphan_files strays_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.orphan_files
    ADD CONSTRAINT strays_pkey PRIMARY KEY (workspace, due_at, "position");


--
-- Name: upgrades upgrades_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.upgrades
    ADD CONSTRAINT upgrades_pkey PRIMARY KEY (workspace);


--
-- Name: workspaces workspaces_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (workspace);


--
-- Name: albums_by_account; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_by_account ON albums.albums USING btree (account_key, sort_time, arrival);


--
-- Name: albums_by_chat; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_by_chat ON albums.albums USING btree (chat_key, sort_time, arrival);


--
-- Name: albums_by_provider; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_by_provider ON albums.albums USING btree (provider_key, workspace, sort_time, arrival);


--
-- Name: albums_by_provider_id; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_by_provider_id ON albums.albums USING btree (provider_id_key);


--
-- Name: albums_by_sender; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_by_sender ON albums.albums USING btree (sender_key, sort_time, arrival);


--
-- Name: albums_by_state; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_by_state ON albums.albums USING btree (state, workspace, sort_time, arrival);


--
-- Name: albums_by_time; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_by_time ON albums.albums USING btree (workspace_key, sort_time, arrival);


--
-- Name: albums_failed; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_failed ON albums.albums USING btree (workspace, sort_time, arrival) WHERE (has_failed_files = 1);


--
-- Name: albums_flagged; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_flagged ON albums.albums USING btree (workspace, sort_time, arrival) WHERE (is_flagged = 1);


--
-- Name: albums_pending; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_pending ON albums.albums USING btree (workspace, sort_time, arrival) WHERE (has_pending_files = 1);


--
-- Name: albums_ready; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_ready ON albums.albums USING btree (workspace, sort_time, arrival) WHERE (has_ready_files = 1);


--
-- Name: albums_timers; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_timers ON albums.albums USING btree (timer_source, deadline) WHERE (deadline IS NOT NULL);


--
-- Name: albums_unavailable; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_unavailable ON albums.albums USING btree (workspace, sort_time, arrival) WHERE (has_unavailable_files = 1);


--
-- Name: albums_waiting; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX albums_waiting ON albums.albums USING btree (chat_key) WHERE (deadline IS NOT NULL);


--
-- Name: conversations_by_provider; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX conversations_by_provider ON albums.conversations USING btree (workspace, provider_key, sort_time, arrival);


--
-- Name: decisions_of_album; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX decisions_of_album ON albums.decisions USING btree (album_id, ordinal) WHERE (ordinal > 0);


--
-- Name: messages_by_account; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_by_account ON albums.messages USING btree (account_key, sort_time, arrival);


--
-- Name: messages_by_provider; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_by_provider ON albums.messages USING btree (provider_key, workspace, sort_time, arrival);


--
-- Name: messages_by_provider_id; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_by_provider_id ON albums.messages USING btree (provider_id_key);


--
-- Name: messages_by_sender; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_by_sender ON albums.messages USING btree (sender_key, sort_time, arrival);


--
-- Name: messages_by_thread; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_by_thread ON albums.messages USING btree (thread_key, sort_time, arrival);


--
-- Name: messages_by_time; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_by_time ON albums.messages USING btree (workspace_key, sort_time, arrival);


--
-- Name: messages_failed; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_failed ON albums.messages USING btree (workspace, sort_time, arrival) WHERE (has_failed_files = 1);


--
-- Name: messages_in_threads; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_in_threads ON albums.messages USING btree (chat_key, sort_time, arrival) WHERE (thread_key <> chat_key);


--
-- Name: messages_of_album; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_of_album ON albums.messages USING btree (album_arrival, display_order) WHERE (album_arrival IS NOT NULL);


--
-- Name: messages_pending; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_pending ON albums.messages USING btree (workspace, sort_time, arrival) WHERE (has_pending_files = 1);


--
-- Name: messages_ready; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_ready ON albums.messages USING btree (workspace, sort_time, arrival) WHERE (has_ready_files = 1);


--
-- Name: messages_standalone; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_standalone ON albums.messages USING btree (workspace, sort_time, arrival) WHERE (album_arrival IS NULL);


--
-- Name: messages_unavailable; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX messages_unavailable ON albums.messages USING btree (workspace, sort_time, arrival) WHERE (has_unavailable_files = 1);


--
-- Name: names_by_workspace; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX names_by_workspace ON albums.names USING btree (workspace);


--
-- Name: pauses_by_end; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX pauses_by_end ON albums.pauses USING btree (ends_at);


--
-- Name: people_by_id; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX people_by_id ON albums.people USING btree (workspace, id);


--
-- Name: reply_counts_by_end; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX reply_counts_by_end ON albums.reply_counts USING btree (ends_at);


--
-- Name: reviews_by_chat; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX reviews_by_chat ON albums.reviews USING btree (chat_key, resolved, workspace, created_at, id);


--
-- Name: reviews_by_time; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX reviews_by_time ON albums.reviews USING btree (resolved, workspace, created_at, id);


--
-- Name: reviews_closed_by_chat; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX reviews_closed_by_chat ON albums.reviews USING btree (chat_key, workspace, resolved_at, id) WHERE (resolved_at IS NOT NULL);


--
-- Name: reviews_closed_by_time; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX reviews_closed_by_time ON albums.reviews USING btree (workspace, resolved_at, id) WHERE (resolved_at IS NOT NULL);


--
-- Name: reviews_of_subject; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX reviews_of_subject ON albums.reviews USING btree (subject);


--
-- Name: stored_workspaces_by_change; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX stored_workspaces_by_change ON albums.stored_workspaces USING btree (changed);


--
-- Name: tombstones_of_expired; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX tombstones_of_expired ON albums.tombstones USING btree (expired_at) WHERE (expired_at IS NOT NULL);


--
-- Name: turns_by_chat; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX turns_by_chat ON albums.turns USING btree (chat_key, state, workspace, consumer, arrival);


--
-- Name: turns_by_echo; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX turns_by_echo ON albums.turns USING btree (echo_key) WHERE (echo_key IS NOT NULL);


--
-- Name: turns_by_mark; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX turns_by_mark ON albums.turns USING btree (mark_key) WHERE (mark_key IS NOT NULL);


--
-- Name: turns_by_state; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX turns_by_state ON albums.turns USING btree (state, workspace, consumer, arrival);


--
-- Name: turns_due; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX turns_due ON albums.turns USING btree (workspace, due_at) WHERE (due_at IS NOT NULL);


--
-- Name: turns_ready; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX turns_ready ON albums.turns USING btree (consumer, workspace) WHERE (state = 2);


--
-- Name: turns_unfinished; Type: INDEX; Schema: albums; Owner: -
--

CREATE INDEX turns_unfinished ON albums.turns USING btree (thread, consumer, place_in_thread) WHERE (place_in_thread IS NOT NULL);


--
-- Name: copies_by_holder; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX copies_by_holder ON intake.copies USING btree (holder_id);


--
-- Name: deliveries_by_arrival; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX deliveries_by_arrival ON intake.deliveries USING btree (workspace, held, arrival);


--
-- Name: downloads_by_chat; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX downloads_by_chat ON intake.downloads USING btree (workspace, queue, chat, due_at) WHERE (chat IS NOT NULL);


--
-- Name: downloads_by_queue; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX downloads_by_queue ON intake.downloads USING btree (workspace, queue, due_at);


--
-- Name: failed_replies_by_source; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX failed_replies_by_source ON intake.failed_replies USING btree (workspace, source, failed_at);


--
-- Name: forwards_by_chat; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX forwards_by_chat ON intake.forwards USING btree (chat, arrival);


--
-- Name: forwards_by_workspace; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX forwards_by_workspace ON intake.forwards USING btree (workspace);


--
-- Name: forwards_due; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX forwards_due ON intake.forwards USING btree (workspace, source, due_at) WHERE (due_at IS NOT NULL);


--
-- Name: gaps_due; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX gaps_due ON intake.gaps USING btree (due_at) WHERE (due_at IS NOT NULL);


--
-- Name: gateway_accounts_by_source; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX gateway_accounts_by_source ON intake.gateway_accounts USING btree (workspace, source);


--
-- Name: messages_by_album_id; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX messages_by_album_id ON intake.messages USING btree (album_id_key) WHERE (album_id_key IS NOT NULL);


--
-- Name: messages_by_arrival; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX messages_by_arrival ON intake.messages USING btree (workspace, arrival) WHERE (provider_id_key IS NOT NULL);


--
-- Name: messages_by_provider_id; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX messages_by_provider_id ON intake.messages USING btree (provider_id_key) WHERE (provider_id_key IS NOT NULL);


--
-- Name: messages_erased; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX messages_erased ON intake.messages USING btree (workspace, arrival) WHERE (provider_id_key IS NULL);


--
-- Name: messages_with_failures; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX messages_with_failures ON intake.messages USING btree (source, workspace, arrival) WHERE (failed_files > 0);


--
-- Name: people_by_arrival; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX people_by_arrival ON intake.people USING btree (workspace, last_arrival, id);


--
-- Name: reply_files_by_message; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX reply_files_by_message ON intake.reply_files USING btree (answered_id);


--
-- Name: reply_files_due; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX reply_files_due ON intake.reply_files USING btree (check_at);


--
-- Name: stored_workspaces_by_change; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX stored_workspaces_by_change ON intake.stored_workspaces USING btree (changed);


--
-- PostgreSQL database dump complete
--


