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
    in_doubt_at bigint NOT NULL,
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

INSERT INTO albums._sqlx_migrations VALUES (1, 'initial', '2098-03-08 14:44:59.208738+00', true, '\xc0282fc49b9f9402a19be4b354d31200b0b853db96db250f12b693ef8d96c37689de8593d44daefa34390ba025f8d777', 134333466);
INSERT INTO albums._sqlx_migrations VALUES (2, 'format 2', '2098-03-08 14:44:59.352833+00', true, '\x6a78af12d05653ea0c17d2a3334a311d42da69e03829c940d4ed74c85ba84a978eaa9293058072ef37a5a47c7668a041', 110270135);
INSERT INTO albums._sqlx_migrations VALUES (3, 'format 3', '2098-03-08 14:44:59.464142+00', true, '\x14c01d5456876c38f595f0865902837dc8a5bb2a2a331c3a00b6a61f2d69be44ece853346c4f04e40371cfbb5553df62', 341315829);


--
-- Data for Name: albums; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.albums VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 5606589197613953821, 3811520515251037416, 4045128302730232, 4045128302730233, NULL, 3, 0, 0, 0, 0, 0, NULL, '\x22c38541a0578fb14ca6f819a4a99fa1', 'third', '\x28b52ffd2101a56504001407b0005022c38541a0578fb14ca6f819a4a99fa101a30068696e2d686f757365016473686f70026402646c617465036137041b000e5f05d38e1bf905d0906906a600020119033e02a003a00480050009f50a020b982564de7303a9e4a595d8100c6767656e657269630eafe5ee0f1213f81408fc20072f6874ad19c53171c17c3cc410cad88f6d4774b101');
INSERT INTO albums.albums VALUES (-5222109881076770099, 6958797248404258816, 3292936204666069045, -2799341752566967582, -2799341752566967582, 8614885266670658398, 4045128307648878, 4045128307648881, 4045128337648878, 1, 0, 0, 0, 0, 0, 'third/evolution', '\x6c408c75b001c96e0a0413e20710539c', 'third', '\x28b52ffd2101d48d0400f406ae00506c408c75b001c96e0a0413e20710539c01a3006965766f6c75016473686f7002723230026668656164657203041b000e5f05d3d9297105acb206a60001011901d602a003a10201048005000781a4780040ecd2e13a6f58bc2ced01296e027103f509f40a000c0e6e1314acb20bfc8055c97d6fca33cfb1018bd32fbe01107c25afd537d6e88476900ee3c34a');
INSERT INTO albums.albums VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 8453604346520762227, 7053045865715004923, 1798728317591928, 1798728317591930, NULL, 3, 1, 0, 1, 0, 0, NULL, '\x376f041efc7805deca38f4910b4291d9', 'acme', '\x28b52ffd2101aa4d0400b406b00050376f041efc7805deca38f4910b4291d96473686f7002640264646f6e650368637573746f6d657204ef126ae17a0586f5ee06a6000301190c7402a1010303a102030483010203050009f50a020be4d090147a4f81df0def956aef126d5db3ef127e891210f513781409fc20cf1b329b00a6d1d5672961f53f1e8a88c676ce2eaa1111af07');
INSERT INTO albums.albums VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 7883119121947249856, 3642908880476464906, 1798728319431867, 1798728319431871, NULL, 3, 0, 0, 0, 0, 1, NULL, '\x376f041e1bc8a513228cf3285816aa5e', 'acme', '\x28b52ffd2101899503009405ad0050376f041e1bc8a513228cf3285816aa5e6473686f7002640267686973746f7279036004ef1286f4bf05875e5106a60001011903e802a1030103a00480050008819a005b8976ac14f6d1fdf6b409f40a000c6013bb145007fc001e858bae9f437c43549fcc766cf3e44575915097');
INSERT INTO albums.albums VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 3929776570866957456, 1798728319961238, 1798728319961239, NULL, 3, 0, 0, 1, 0, 0, NULL, '\x203d77349c36ff58252f5696c33a2076', 'acme', '\x28b52ffd2101a38d03003405af0050203d77349c36ff58252f5696c33a20760164343234320261370266706f6c6c656403613704ef128f0897059fce1506a600010119044d02a1010103a004802ffe3d640c5142e95538d5ab0c0e960f13140afc80ecd527e31ef705c5e1313bbd52746b3da67e22aa09cd05ad89');
INSERT INTO albums.albums VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 1202553269360890154, 8453604346520762227, 1202553269360890154, 1798728321238801, 1798728321238803, 1798728381238801, 1, 0, 0, 0, 0, 1, 'acme/wa', '\xd82afb03828356bc31ee4d1fcbea0c63', 'acme', '\x28b52ffd2101c18d04005407ae0050d82afb03828356bc31ee4d1fcbea0c636473686f70026a636f6c6c656374696e670368637573746f6d6572041b000663ef12a2871305dfe706a600010119040f02a1030103a1020104810105000781a40050d82afb0323caa3e87dd84938c0ef9d52011102871303f509f40a00111387111409fca944bf5fde0f2a923dd735b8e75f92a53f895254850d690c');
INSERT INTO albums.albums VALUES (-4453206919829502022, -3815264095726338048, 3253122017415919553, -2674142887691091968, -2674142887691091968, 6204983716469077152, 1798728321286852, 1798728321286853, 1798728381286852, 1, 0, 0, 0, 0, 1, 'acme/line', '\xd554bfee20979bfed1169e20b66130c7', 'acme', '\x28b52ffd2101c1650400b406ae0050d554bfee20979bfed1169e20b66130c76555026a552d637573746f6d6572026573686f72740304ef12a342c5059ebf06a600010119039502a1030103a1020104810105000781a4075cac0709a22cbdfb87c73801c40242c503f509f40a000c646c696e650e13c4140bfcabbc036d832ab2de20b6d91941a51c34750f85a9b0ee1360b7ff6e5e0f');


--
-- Data for Name: conversations; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.conversations VALUES (-8164623290867449856, 3183472123270326470, 2636722697171661753, 4045128300742232, 4045128300742233, 2, 4045128300742232, '\xe6b38a31fbdff58e462636bde49213dc', 'other');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 3183472123270326470, -8060609175744582104, 4045128301301133, 4045128301301134, 1, 4045128301301133, '\x89a973287592273ce1c3b7216f235122', 'other');
INSERT INTO albums.conversations VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045128307144160, 4045128307144162, 8, 0, '\x22c38541d266187f4c92a79e8e3f98ee', 'third');
INSERT INTO albums.conversations VALUES (6958797248404258816, 3292936204666069045, -2799341752566967582, 4045128307648878, 4045128307648881, 1, 4045128307648878, '\x8b05783d62b0ef05b9dfde2057df050b', 'third');
INSERT INTO albums.conversations VALUES (5749513084197863424, -972173101348269535, -416486336649705122, 1772355601000000, 4045128308645126, 1, 4045128308645125, '\xbfb7512abcc60870e8ae35a29b24bd5f', 'fourth');
INSERT INTO albums.conversations VALUES (6958797248404258816, -972173101348269535, -3168870596266901815, 4045128309674706, 4045128309674709, 1, 4045128309674706, '\x0109110682ac77a2dc606b7dcb8b87b0', 'fourth');
INSERT INTO albums.conversations VALUES (6958797248404258816, -972173101348269535, -3611428374485574687, 4045128310246639, 4045128310246642, 1, 4045128310246639, '\x10d68b06694f599bed523cb32dd0d2a2', 'fourth');
INSERT INTO albums.conversations VALUES (6958797248404258816, 9031195499254496488, 438613050745233654, 4045128310654670, 4045128310654673, 1, 4045128310654670, '\x6ee13874d6ff9e0887e7c05368269668', 'fourth');
INSERT INTO albums.conversations VALUES (8883341473543094272, 474493762594999637, -1891343863465747779, 4045128311067402, 4045128311067403, 1, 4045128311067402, '\x93f36912c9df5b270fd4591ff350ef99', 'fourth');
INSERT INTO albums.conversations VALUES (-2531714981103271936, 4054541574312662116, 4788506259838219991, 1772355600000000, 1798555515088396, 1, 1798555515088395, '\xf5b8cda56eee3ada62a7e0306a24882b', 'acme');
INSERT INTO albums.conversations VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045128308000000, 4045128308734443, 5, 1798728317058005, '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -8210453592265616092, 1798728317152080, 1798728317152081, 1, 1798728317152080, '\xbebb051d910c0e7d70c57c041b52d159', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -8100757555913222519, 1798728318941945, 1798728318941946, 1, 1798728318941945, '\xb927caff0520b172d0184223c70aa979', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -8364113990130964624, 1798728319071857, 1798728319071858, 1, 1798728319071857, '\x054bd26605beec7ef866470a213b1d8e', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, 6197206012129562410, 1798728319208292, 1798728319208293, 1, 1798728319208292, '\x4f76f4c46417074b8c981f0953b1c1c9', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798728319496661, 1798728319496663, 7, 1798728317754803, '\x376f041ec9a16f35f1ad1d10463121f4', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -2767683042882566134, 1798728321125547, 1798728321125548, 1, 1798728321125547, '\x9662dae56bc29722c7945833267a57bc', 'acme');
INSERT INTO albums.conversations VALUES (-3815264095726338048, 3253122017415919553, -2674142887691091968, 1772355600000000, 1798728321286853, 1, 1798728321286852, '\xd554bfee53c5436f9ab0f612c0bc0a3f', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, 1202553269360890154, 1798728321257572, 1798728321257573, 2, 1798728321257572, '\xd82afb036a24fc444029ae3a96225dce', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -8578849400526709576, 1798728321268290, 1798728321268291, 1, 1798728321268290, '\xbff35c4ac44f9de918c28127b7d64f26', 'acme');
INSERT INTO albums.conversations VALUES (-2531714981103271936, 4054541574312662116, 4069787822331965034, 1798728321373882, 1798728321373883, 4, 1798728321373882, '\x203d7734f1270a445beb68a0246caf41', 'acme');


--
-- Data for Name: decisions; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.decisions VALUES (0, '\xe6b38a314f97952abdaffb473fa5cc2d', 'other', NULL, '\xa600020105028150e6b38a317daff935fab9166925fdf80a03800401051b000e5f05d3702673');
INSERT INTO albums.decisions VALUES (0, '\xe6b38a31eaa6f107dcbf53aac9568af5', 'other', NULL, '\xa600020105028150e6b38a31fdc3ad79004064eead024e2503800401051b000e5f05d37159f0');
INSERT INTO albums.decisions VALUES (0, '\x89a97328c9f90faf1d3a0c33a7a8c4d7', 'other', NULL, '\xa60002010502815089a973282c033703ae9a88970e1ca89703800401051b000e5f05d378c400');
INSERT INTO albums.decisions VALUES (0, '\x22c38541c90c6d4934f060166b8e505a', 'third', NULL, '\xa60002010502815022c385417c29ddf1f94f8ff691fc28b603800401051b000e5f05d37c36d2');
INSERT INTO albums.decisions VALUES (0, '\x22c385417d77670d95d70f3a79b20448', 'third', NULL, '\xa60002010502815022c38541654a0fcccee2ce2c27d21e6603800401051b000e5f05d37cd06e');
INSERT INTO albums.decisions VALUES (0, '\x22c38541ce44c3960c22dcf5d2692681', 'third', NULL, '\xa60002010502815022c3854139ccc4e48ccbf51d151f8d2303800401051b000e5f05d3826f0f');
INSERT INTO albums.decisions VALUES (0, '\x22c38541a1afb90e2e215beda8c6ac90', 'third', NULL, '\xa60002010502815022c38541c639a5eb3a8b4cf951f337ac03800401051b000e5f05d382f066');
INSERT INTO albums.decisions VALUES (0, '\x22c3854177720854e381cb060985a071', 'third', NULL, '\xa60002010502815022c385417da52fa38dec1439b50a009403800401051b000e5f05d38864cd');
INSERT INTO albums.decisions VALUES (0, '\x22c38541a20f047356622899bbe28785', 'third', NULL, '\xa60002010502815022c38541463078e95fc7280b7cf1069203800401051b000e5f05d388da23');
INSERT INTO albums.decisions VALUES (0, '\x22c38541982564de7303a9e4a595d810', 'third', '\x22c38541a0578fb14ca6f819a4a99fa1', '\xa60001010202815022c38541418ab3a65cef4e8f944bac6003800401051b000e5f05d3af0eb2');
INSERT INTO albums.decisions VALUES (1, '\x22c38541ebc9aaa155f4a94a4e081212', 'third', '\x22c38541a0578fb14ca6f819a4a99fa1', '\xa70004010202815022c385411d78c51d08b3ee7401ee778703800401051b000e5f05d3d090690606');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1ef712dac65c6c8257d0ff2c3', 'fourth', NULL, '\xa6000201050281506d9f4fd109631b9e35a4130d70513ce803800401051b000e5f05d3df8a83');
INSERT INTO albums.decisions VALUES (0, '\xbfb7512a0bffb1be3fad4b031fc7eb5d', 'fourth', NULL, '\xa600020105028150bfb7512a04fd5e97647aa2445bc1830603800401051b000e5f05d3e8ec16');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1a61ec0ba5aaebce9bbb87f0a', 'fourth', NULL, '\xa7000201050281506d9f4fd1ce51e1f7fd3f12baf6940c7e03800402051b000e5f05d3ea18010601');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1f2faaa8ba353377800f8ea76', 'fourth', NULL, '\xa6000201050281506d9f4fd17a47e7ccc93d38ed03d0c9ef03800401051b000e5f05d3f02dc3');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1ff7fa8dfc1f105bb50aebe8f', 'fourth', NULL, '\xa7000201050281506d9f4fd1be5bb79001c83e53bd28f87003800402051b000e5f05d3f49b000601');
INSERT INTO albums.decisions VALUES (0, '\xcea5ed3a31b88b81569c7c2b1a38a1d0', 'fourth', NULL, '\xa600020105028150cea5ed3a2958c42dd232dfd880700e0903800401051b000e5f05d3f8bf3e');
INSERT INTO albums.decisions VALUES (0, '\x10d68b06dd8603c61dc333ed11fc0173', 'fourth', NULL, '\xa60002010502815010d68b0699668dc2313703e8034c8be503800401051b000e5f05d40137b7');
INSERT INTO albums.decisions VALUES (0, '\xa51b37e6869d6c8205c1129fd13a74ce', 'fourth', NULL, '\xa600020105028150a51b37e657c0b31a853220040b2e5a2903800401051b000e5f05d40773db');
INSERT INTO albums.decisions VALUES (0, '\x93f36912fece59ad8b8b5f46f5f26c9c', 'fourth', NULL, '\xa60002010502815093f36912b734e36660b91a35f563e98803800401051b000e5f05d40d99e2');
INSERT INTO albums.decisions VALUES (0, '\xf5b8cda592db7351bd21cea189c7b6cf', 'acme', NULL, '\xa700020105028150f5b8cda5ec88fbd7dc8e35a0981e307203800401051b000663ef12629ce70603');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1e03643e5f18eaa86338e9b71', 'fourth', NULL, '\xa6000201050281506d9f4fd1eef8642b4c139eca5df5b78203800401051b000663ef1263531c');
INSERT INTO albums.decisions VALUES (0, '\xbebb051d162bbe74834cd5bb51911085', 'acme', NULL, '\xa600020105028150bebb051ddffa87844ccbd726120a420503800401051b000663ef12645fef');
INSERT INTO albums.decisions VALUES (0, '\x376f041ee4d090147a4f81df0def956a', 'acme', '\x376f041efc7805deca38f4910b4291d9', '\xa600010101028250376f041e347b535c16f553904e2a663550376f041e5597510b9d4b05a9d52d64af03800401051b000663ef126be7c4');
INSERT INTO albums.decisions VALUES (1, '\x376f041e097412fe0a4ccb6252bd1a0d', 'acme', '\x376f041efc7805deca38f4910b4291d9', '\xa700050102028150376f041e2a3d727e9caa3d82482396ed0381030401051b000663ef127e89120606');
INSERT INTO albums.decisions VALUES (0, '\xb927caff65e613b7f3f8cb2cc856baa9', 'acme', NULL, '\xa600020105028150b927caff9d286ac21186dc6821c5804403800401051b000663ef127fd8dc');
INSERT INTO albums.decisions VALUES (0, '\x054bd26681853dbf192faab80cdc846f', 'acme', NULL, '\xa600020105028150054bd2663569d9ce0918d7125859186503800401051b000663ef1281d836');
INSERT INTO albums.decisions VALUES (0, '\x4f76f4c4c4200ad4d4a5d395bafe5d85', 'acme', NULL, '\xa6000201050281504f76f4c4d01630edd8daf24c643e550d03800401051b000663ef1283af38');
INSERT INTO albums.decisions VALUES (0, '\x376f041e7460e4202dbc802e402f623b', 'acme', NULL, '\xa700020105028150376f041ef62d7b8dc1e8b734b419df9c03800402051b000663ef1287d5730601');
INSERT INTO albums.decisions VALUES (0, '\x376f041e77fd8d585a462654648fbe6f', 'acme', NULL, '\xa700020105028150376f041ebbe02eca6bdf59e2d5cd0c6e03800402051b000663ef12884db10601');
INSERT INTO albums.decisions VALUES (0, '\x203d77342ffe3d640c5142e95538d5ab', 'acme', '\x203d77349c36ff58252f5696c33a2076', '\xa600010102028150203d7734f84878abada05727edf6c14a03800401051b000663ef129fce15');
INSERT INTO albums.decisions VALUES (0, '\x9662dae58c012a39e48cd4319e98beff', 'acme', NULL, '\xa6000201050281509662dae5112bd1da0a20cf4b5fc4afc803800401051b000663ef12a1266a');
INSERT INTO albums.decisions VALUES (0, '\xd82afb0395e9eb47d0a3cfa2a2d7ad25', 'acme', NULL, '\xa600020105028150d82afb03d3518ee2052cc524431db89d03800401051b000663ef12a3f2ed');
INSERT INTO albums.decisions VALUES (0, '\xbff35c4ad72fd6b710f4e8dd14f50fbf', 'acme', NULL, '\xa600020105028150bff35c4ad7e77859fadcb2dde4003cc403800401051b000663ef12a3f2ed');
INSERT INTO albums.decisions VALUES (0, '\x203d77349da6b37ddbe1eeb870f146ef', 'acme', NULL, '\xa700020105028150203d7734ab7b497e13d0177940b6989203800401051b000663ef12a43ab20603');
INSERT INTO albums.decisions VALUES (0, '\x203d773439e63c854d95ea86e20458ed', 'acme', NULL, '\xa700020105028150203d7734c2e3720572a5e32ef2f06bf003800401051b000663ef12a4e1ed0603');
INSERT INTO albums.decisions VALUES (0, '\x203d77343b501b089a4c29358e25c5b0', 'acme', NULL, '\xa700020105028150203d773485764c7b70ba0baccd49e16903800401051b000663ef12a55e010603');


--
-- Data for Name: feed; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.feed VALUES (4045128300766835, 2636722697171661753, 'other', '\x28b52ffd210146f501000403a3006473686f700264028201a10050e6b38a317daff935fab9166925fdf80a03a24f97952abdaffb473fa5cc2d01185803fc5c3ca2164d201566519f', 4045128300766835);
INSERT INTO albums.feed VALUES (4045128300845552, 2636722697171661753, 'other', '\x28b52ffd210146f501000403a3006473686f700264028201a10050e6b38a31fdc3ad79004064eead024e2503a2eaa6f107dcbf53aac9568af501185803fc5c3ca2164d201566519f', 4045128300845552);
INSERT INTO albums.feed VALUES (4045128300922075, 2636722697171661753, 'other', '\x28b52ffd21012f550100f8a2006473686f700264028201a10050e6b38a31fdc3ad79004064eead024e2502cc517bc0422a896324', 4045128300922075);
INSERT INTO albums.feed VALUES (4045128301331456, -8060609175744582104, 'other', '\x28b52ffd2101491d02007403a3006473686f70026764656c61796564028201a1005089a973282c033703ae9a88970e1ca89703a2c9f90faf1d3a0c33a7a8c4d701185802fcbee8432a09681701', 4045128301331456);
INSERT INTO albums.feed VALUES (4045128301557458, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c385417c29ddf1f94f8ff691fc28b603a2005022c38541c90c6d4934f060166b8e505a011858', 4045128301557458);
INSERT INTO albums.feed VALUES (4045128301596782, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c38541654a0fcccee2ce2c27d21e6603a2005022c385417d77670d95d70f3a79b20448011858', 4045128301596782);
INSERT INTO albums.feed VALUES (4045128301965071, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c3854139ccc4e48ccbf51d151f8d2303a2005022c38541ce44c3960c22dcf5d2692681011858', 4045128301965071);
INSERT INTO albums.feed VALUES (4045128301998182, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c38541c639a5eb3a8b4cf951f337ac03a2005022c38541a1afb90e2e215beda8c6ac90011858', 4045128301998182);
INSERT INTO albums.feed VALUES (4045128302355661, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c385417da52fa38dec1439b50a009403a2005022c3854177720854e381cb060985a071011858', 4045128302355661);
INSERT INTO albums.feed VALUES (4045128302385699, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c38541463078e95fc7280b7cf1069203a2005022c38541a20f047356622899bbe28785011858', 4045128302385699);
INSERT INTO albums.feed VALUES (4045128302749873, 2668574494492621642, 'third', '\x28b52ffd210141bd0100c402a300a30068696e2d686f757365016473686f700264015022c38541a0578fb14ca6f819a4a99fa1028200a10002fcb3fb515b10fa7d', 4045128302749873);
INSERT INTO albums.feed VALUES (4045128304889522, 2668574494492621642, 'third', '\x28b52ffd2101585d0200d403a400a30068696e2d686f757365016473686f700264015022c38541a0578fb14ca6f819a4a99fa1028200a10003a2982564de7303a9e4a595d81001187a03fcd7a40fb3fa512b1cfa7d', 4045128304889522);
INSERT INTO albums.feed VALUES (4045128304963641, 2668574494492621642, 'third', '\x28b52ffd210141bd0100c402a300a30068696e2d686f757365016473686f700264015022c38541a0578fb14ca6f819a4a99fa1028200a10002fcb3fb515b10fa7d', 4045128304963641);
INSERT INTO albums.feed VALUES (4045128307085417, 2668574494492621642, 'third', '\x28b52ffd2101585d0200d403a400a30068696e2d686f757365016473686f700264015022c38541a0578fb14ca6f819a4a99fa1028200a10003a2ebc9aaa155f4a94a4e08121201187903fcd7a40fb3fa512b1cfa7d', 4045128307085417);
INSERT INTO albums.feed VALUES (4045128307170834, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c38541326c8676e3f6974ce498734603a2005022c385416ed9a9635b49653b79209ce8011857', 4045128307170834);
INSERT INTO albums.feed VALUES (4045128307482670, 2668574494492621642, 'third', '\x28b52ffd21012f790100a200a30068696e2d686f757365016473686f70026463686174028203a1005022c38541326c8676e3f6974ce4987346', 4045128307482670);
INSERT INTO albums.feed VALUES (4045128307654806, 1788534120781812151, 'third', '\x28b52ffd210117b90000a200a300600160026002820aa1003b05da1131a4f211ca', 4045128307654806);
INSERT INTO albums.feed VALUES (4045128307682482, -2799341752566967582, 'third', '\x28b52ffd210150cd0100b402a300a3006965766f6c75016473686f700272323001506c408c75b001c96e0a0413e20710539c028200a10003fcb3e3ff26746699fb1814', 4045128307682482);
INSERT INTO albums.feed VALUES (4045128308066947, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd109631b9e35a4130d70513ce803a200506d9f4fd1ef712dac65c6c8257d0ff2c3011857', 4045128308066947);
INSERT INTO albums.feed VALUES (4045128308681750, -416486336649705122, 'fourth', '\x28b52ffd210142110200a300a3006462757379016473686f70026463686174028201a10050bfb7512a04fd5e97647aa2445bc1830603a20050bfb7512a0bffb1be3fad4b031fc7eb5d011858', 4045128308681750);
INSERT INTO albums.feed VALUES (4045128308758529, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd1ce51e1f7fd3f12baf6940c7e03a200506d9f4fd1a61ec0ba5aaebce9bbb87f0a011858', 4045128308758529);
INSERT INTO albums.feed VALUES (4045128309157315, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd17a47e7ccc93d38ed03d0c9ef03a200506d9f4fd1f2faaa8ba353377800f8ea76011857', 4045128309157315);
INSERT INTO albums.feed VALUES (4045128309447424, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd1be5bb79001c83e53bd28f87003a200506d9f4fd1ff7fa8dfc1f105bb50aebe8f011858', 4045128309447424);
INSERT INTO albums.feed VALUES (4045128309696816, -4043423286778190941, 'fourth', '\x28b52ffd210117b90000a200a300600160026002820aa1001b047865dfc6dff2b6', 4045128309696816);
INSERT INTO albums.feed VALUES (4045128309696817, -4043423286778190941, 'fourth', '\x28b52ffd210117b90000a200a300600160026002820aa1003b343572fd8ad12fbd', 4045128309696816);
INSERT INTO albums.feed VALUES (4045128309718846, -3168870596266901815, 'fourth', '\x28b52ffd21015a7d02000404a300a3006965766f6c75016473686f70027731353535303130028201a10050cea5ed3a2958c42dd232dfd880700e0903a231b88b81569c7c2b1a38a1d001185803fc5c748038212c96ad8f4101', 4045128309718846);
INSERT INTO albums.feed VALUES (4045128310264079, -4043423286778190941, 'fourth', '\x28b52ffd210117b90000a200a300600160026002820aa1001b7d4e48aefb4aae82', 4045128310264079);
INSERT INTO albums.feed VALUES (4045128310273975, -3611428374485574687, 'fourth', '\x28b52ffd21015a7502000404a300a3006965766f6c75016473686f70027731353535303139028201a1005010d68b0699668dc2313703e8034c8be503a2dd8603c61dc333ed11fc017301185803fc5cd381948cc5b2c53728', 4045128310273975);
INSERT INTO albums.feed VALUES (4045128310675640, -4043423286778190941, 'fourth', '\x28b52ffd210117b90000a200a300600160026002820aa1003b05da1131a4f211ca', 4045128310675640);
INSERT INTO albums.feed VALUES (4045128310682587, 438613050745233654, 'fourth', '\x28b52ffd210168cd0200b404a300a3006965766f6c75017773686f70402d7265667573696e6702723230028201a10050a51b37e657c0b31a853220040b2e5a2903a20050a51b37e6869d6c8205c1129fd13a74ce01185803fcd239797e5ae30bc364c2', 4045128310682587);
INSERT INTO albums.feed VALUES (4045128311085538, -1891343863465747779, 'fourth', '\x28b52ffd210144210200a300a300667477696c696f01642b31303002642b323030028201a1005093f36912b734e36660b91a35f563e98803a2005093f36912fece59ad8b8b5f46f5f26c9c011857', 4045128311085538);
INSERT INTO albums.feed VALUES (1798728317050087, 4788506259838219991, 'acme', '\x28b52ffd210147d50100f4026434323432026136028201a10050f5b8cda5ec88fbd7dc8e35a0981e307203a292db7351bd21cea189c7b6cf01185702fcb852618680f342', 1798728317050087);
INSERT INTO albums.feed VALUES (4045128311085539, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd1eef8642b4c139eca5df5b78203a200506d9f4fd1e03643e5f18eaa86338e9b71011857', 1798728317096732);
INSERT INTO albums.feed VALUES (1798728317165551, -8210453592265616092, 'acme', '\x28b52ffd21014a2502008403a3006473686f700268726573746f726564028201a10050bebb051ddffa87844ccbd726120a420503a2162bbe74834cd5bb5191108501185702fcbfe8432a09681701', 1798728317165551);
INSERT INTO albums.feed VALUES (1798728317659076, 5817805196553266749, 'acme', '\x28b52ffd2101581502001403a4006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003a2e4d090147a4f81df0def956a01189c04fcd7a40fb3fa510b41209541519f', 1798728317659076);
INSERT INTO albums.feed VALUES (1798728317702228, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798728317702228);
INSERT INTO albums.feed VALUES (1798728317768342, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798728317768342);
INSERT INTO albums.feed VALUES (1798728317802352, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798728317802352);
INSERT INTO albums.feed VALUES (1798728318880018, 5817805196553266749, 'acme', '\x28b52ffd2101581502001403a4006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003a2097412fe0a4ccb6252bd1a0d01187d04fcd7a40fb3fa510b41209541519f', 1798728318880018);
INSERT INTO albums.feed VALUES (1798728318965980, -8100757555913222519, 'acme', '\x28b52ffd2101460502004403a3006473686f70026464656164028201a10050b927caff9d286ac21186dc6821c5804403a265e613b7f3f8cb2cc856baa901185802fcbbe8432a09681701', 1798728318965980);
INSERT INTO albums.feed VALUES (1798728318999534, -8100757555913222519, 'acme', '\x28b52ffd21012f5d01003402a2006473686f70026464656164028201a10050b927caff9d286ac21186dc6821c58044010090ca1d2c', 1798728318999534);
INSERT INTO albums.feed VALUES (1798728319096886, -8364113990130964624, 'acme', '\x28b52ffd21014a2502008403a3006473686f70026876616e6973686564028201a10050054bd2663569d9ce0918d7125859186503a281853dbf192faab80cdc846f01185702fcbfe8432a09681701', 1798728319096886);
INSERT INTO albums.feed VALUES (1798728319217464, 6197206012129562410, 'acme', '\x28b52ffd21014b2d02009403a3006473686f7002696469736d6973736564028201a100504f76f4c4d01630edd8daf24c643e550d03a2c4200ad4d4a5d395bafe5d8501185702fcb8e8875412d00f02', 1798728319217464);
INSERT INTO albums.feed VALUES (1798728319432174, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798728319432174);
INSERT INTO albums.feed VALUES (1798728319458896, 5817805196553266749, 'acme', '\x28b52ffd21012f550100f8a2006473686f700264028201a10050376f041e4a2f2281dfc78b004175eb7502cc517bc0422a896324', 1798728319458896);
INSERT INTO albums.feed VALUES (1798728319458897, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041e1bc8a513228cf3285816aa5e028200a10003fcb3fb518b2290fab4a84f', 1798728319458896);
INSERT INTO albums.feed VALUES (1798728319489395, 5817805196553266749, 'acme', '\x28b52ffd210146f501000403a3006473686f700264028201a10050376f041ef62d7b8dc1e8b734b419df9c03a27460e4202dbc802e402f623b01185803fc5c3ca2164d201566519f', 1798728319489395);
INSERT INTO albums.feed VALUES (1798728319520177, 5817805196553266749, 'acme', '\x28b52ffd21012f550100f8a2006473686f700264028201a10050376f041ef62d7b8dc1e8b734b419df9c02cc517bc0422a896324', 1798728319520177);
INSERT INTO albums.feed VALUES (1798728319520178, 5817805196553266749, 'acme', '\x28b52ffd210146f501000403a3006473686f700264028201a10050376f041ebbe02eca6bdf59e2d5cd0c6e03a277fd8d585a462654648fbe6f01185803fc5c3ca2164d201566519f', 1798728319520177);
INSERT INTO albums.feed VALUES (1798728319520179, -125370385556502901, 'acme', '\x28b52ffd21015a2d02007403a4006473686f700266657261736564015013e7bc09ecaaee1c76e0bf4195221bfa028200a10003a2e943891eb7e71e83fd269e1901187a03fcd7a40fb3c6901a0e7a5d', 1798728319520177);
INSERT INTO albums.feed VALUES (1798728319854109, -125370385556502901, 'acme', '\x28b52ffd210143f501002403a3006473686f700266657261736564015013e7bc09ecaaee1c76e0bf4195221bfa028203a1006d44f76e1b26ef8100a2cca402fcccc6432a09681701', 1798728319854109);
INSERT INTO albums.feed VALUES (1798728319854110, -125370385556502901, 'acme', '\x28b52ffd2101439501006402a3006473686f700266657261736564015013e7bc09ecaaee1c76e0bf4195221bfa028202a10002fcccce43ea16681701', 1798728319854109);
INSERT INTO albums.feed VALUES (1798728319854111, -125370385556502901, 'acme', '\x28b52ffd21011fd5000098a2006473686f700266657261736564028204a0010090ca1d2c', 1798728319854109);
INSERT INTO albums.feed VALUES (1798728319975055, 4069787822331965034, 'acme', '\x28b52ffd2101424d0100f864343234320261370150203d77349c36ff58252f5696c33a2076028200a10002fc674f3043c0e924', 1798728319975055);
INSERT INTO albums.feed VALUES (1798728320006962, 4069787822331965034, 'acme', '\x28b52ffd2101424d0100f864343234320261370150203d77349c36ff58252f5696c33a2076028200a10002fc674f3043c0e924', 1798728320006962);
INSERT INTO albums.feed VALUES (1798728321060373, 4069787822331965034, 'acme', '\x28b52ffd210159fd01001403a464343234320261370150203d77349c36ff58252f5696c33a2076028200a10003a22ffe3d640c5142e95538d5ab01187903fcd7a40f679b61a6961366', 1798728321060373);
INSERT INTO albums.feed VALUES (1798728321148522, -2767683042882566134, 'acme', '\x28b52ffd21014a1502003403a3006473686f700268726564028201a100509662dae5112bd1da0a20cf4b5fc4afc803a28c012a39e48cd4319e98beff01185703fc5d3ca409e4422a83223b01', 1798728321148522);
INSERT INTO albums.feed VALUES (1798728321261543, 1202553269360890154, 'acme', '\x28b52ffd210147b50100a402a3006473686f70026a636f6c6c656374696e670150d82afb03828356bc31ee4d1fcbea0c63028200a10002fcc8ce87d42dd00f02', 1798728321261543);
INSERT INTO albums.feed VALUES (1798728321310399, -2674142887691091968, 'acme', '\x28b52ffd210148bd0100b402a30065552d626f74026a552d637573746f6d65720150d554bfee20979bfed1169e20b66130c7028200a10002fcc99ecff516e50701', 1798728321310399);
INSERT INTO albums.feed VALUES (1798728321331949, 1202553269360890154, 'acme', '\x28b52ffd21014c350200a403a3006473686f70026a636f6c6c656374696e67028201a10050d82afb03d3518ee2052cc524431db89d03a295e9eb47d0a3cfa2a2d7ad2501185802fcb9e8875412d00f02', 1798728321331949);
INSERT INTO albums.feed VALUES (1798728321331950, -8578849400526709576, 'acme', '\x28b52ffd2101491502006403a3006473686f70026770656e64696e67028201a10050bff35c4ad7e77859fadcb2dde4003cc403a22fd6b710f4e8dd14f50fbf01185802fcbecc432a09681701', 1798728321331949);
INSERT INTO albums.feed VALUES (1798728321350322, 4069787822331965034, 'acme', '\x28b52ffd210147d50100f4026434323432026137028201a10050203d7734ab7b497e13d0177940b6989203a29da6b37ddbe1eeb870f146ef01185802fcb852618680f342', 1798728321350322);
INSERT INTO albums.feed VALUES (1798728321393133, 4069787822331965034, 'acme', '\x28b52ffd210147d50100f4026434323432026137028201a10050203d7734c2e3720572a5e32ef2f06bf003a239e63c854d95ea86e20458ed01185802fcb852618680f342', 1798728321393133);
INSERT INTO albums.feed VALUES (1798728321424897, 4069787822331965034, 'acme', '\x28b52ffd210147d50100f4026434323432026137028201a10050203d773485764c7b70ba0baccd49e16903a23b501b089a4c29358e25c5b001185802fcb852618680f342', 1798728321424897);


--
-- Data for Name: history; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.history VALUES (1, 4045128311445264, NULL, '16752 5 730', '1798728315.216095');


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

INSERT INTO albums.last_claims VALUES (4045128300965410, 'other', 'bot');
INSERT INTO albums.last_claims VALUES (4045128301636869, 'third', 'bot');
INSERT INTO albums.last_claims VALUES (4045128308054098, 'fourth', 'bot');
INSERT INTO albums.last_claims VALUES (1798728317633036, 'acme', 'bot');


--
-- Data for Name: marks; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.marks VALUES (4045128311445265);


--
-- Data for Name: messages; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.messages VALUES (-5325368344623541698, -8164623290867449856, 3183472123270326470, 2636722697171661753, 2636722697171661753, 106474571884634871, 7484810304858584394, 4045128300721968, 4045128300721969, NULL, 268, 0, 0, 0, 0, 0, 0, '\xe6b38a317daff935fab9166925fdf80a', 'other', NULL, '\x28b52ffd2101f955040074050ad9010a013d121673686f701a041a053a0d206f66204a08637573746f6d657258016a0c08ec84ef880f1080b7a1d8028201497b10b2eebd9bdde09707c20104d201027761d8010118b1221208b010b1eebd9bdde0970713fc3e969405fefc041d2eabcde96fee91858d608bdc947d7ae15221f6aa33476c96146e006623436fb510067332688118');
INSERT INTO albums.messages VALUES (-5325368344623541698, -8164623290867449856, 3183472123270326470, 2636722697171661753, 2636722697171661753, 106474571884634871, 5351629039483036516, 4045128300742232, 4045128300742233, NULL, 949, 0, 0, 0, 1, 0, 0, '\xe6b38a31fdc3ad79004064eead024e25', 'other', NULL, '\x28b52ffd6101e400250800d30e30ba92def4de92e6f5dbf2eab5f7e6a79846e9e5b6664cf105545f20fcbd61b0826c3fb6d424ffc79a624afb36c95b9a67bd24bf5e7f1ac38195414336bb9942853466c6110dd2ea358af1325a71a40638dac0218b1c9e9071f23462bde22884072a641230c10f11f69021f98d49c20f151c4e5195321e8b692ef9d61bf78cbf6956727b6e4bcf3f694f6bc94bad2e6d99f5a94bbdebaefef76c66dfcf8b9bdc5e42f01713f26673066d10a899c060f9a76068623451c1ded402339c31e625474c18fc9cc7b85f737180db756fcf7a4ab3d8ca8fe2b3aec04a9fb09e39f66d10c5c063ed9faeb40903d5b3180b3aa8d545112f668ea6be81cc58add0604e492d1003');
INSERT INTO albums.messages VALUES (-5325368344623541698, -8164623290867449856, 3183472123270326470, -8060609175744582104, -8060609175744582104, 106474571884634871, -8060609175744582104, 4045128301301133, 4045128301301134, NULL, 279, 0, 0, 0, 0, 0, 0, '\x89a973282c033703ae9a88970e1ca897', 'other', NULL, '\x28b52ffd610104006d0400b4050ae4010a013d121973686f701a0764656c617965643a0f206f664a08637573746f6d657258016a0c08ed84ef880f10c8d9cb8f0182014d7b108f9be19bdde09707c20104d201027761d80101188e2212088d108e9be19bdde0970713fc3e969405fefc0c1d2ed7cd6975ee91b18de090dcac3b19c3ad5528eb04c87d2b8ec789e700f4715c70e66c2ff735');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 6464646482137519929, 5606589197613953821, -519103183730874632, 4045128301535729, 4045128301535730, NULL, 1020, 0, 0, 0, 1, 0, 0, '\x22c385417c29ddf1f94f8ff691fc28b6', 'third', NULL, '\x28b52ffd61012b01ed0900b3113a25d9e92737b6e559facafd496d3e29ffb44a2fb735638a2fa8fe0253e8eb0d2bd09edbf2ac5d9f273f713feb699add96bbe2cc6f692d8de1c0ca00229bdd0432338e68943ee107fea623a318a4cffc502fa315b1d188f1ca911ae06803073fae10648c62925fd8bbb9b97132fe30628d8d3861e50e99044cf043043e64487e6392f043058753543819d11e7972697149e65a62bd3ddde479ed69d27b5e6f9eba3c35adddb4dbecdde4d9bc377f9bedf6e7c6f77a7f92bbc92dc65f4c86c00f4555064d5979b339833608d4aa0d0c4d8c262ad89b8acdfe1455b04703fa64310bcc70c618181031011ffcd4c9b85f737180dbef4b2c0072dbbad4feb2582bdb9de7f83bd06c450833f0226b95217672e078b7e089f3b26901822fdcb0bee60528c8a6391d3e288e2e1c42bcc83192bc817b88a0335a2de116e801');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 6464646482137519929, 5606589197613953821, -1578281917532684243, 4045128301551445, 4045128301551446, NULL, 355, 0, 0, 0, 0, 0, 0, '\x22c38541654a0fcccee2ce2c27d21e66', 'third', NULL, '\x28b52ffd61015000350600d4070ab0020a013d12160a08696e2d686f757365120473686f701a041a0620323a0e206f66204a01375208437573746f6d657258016a0c08ed84ef880f1088c4f98602820195017b22222c226872656164a001d7bef09bdde09707aa01b20104c20104d2010767656e65726963d8010118d6221208d510d6bef09bdde097071bfc3e96602d14e787c51304f917d350710b65ac792487e594edc0a9d8c9df20c5a96263ebe66a9c7022f6571c38a9aeccedeb2b01466c05ad1fe5de40654490435a6df2964601');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, -7438111665012342340, 5606589197613953821, 8652436185103672814, 4045128301942874, 4045128301942875, NULL, 1038, 0, 0, 0, 1, 0, 0, '\x22c3854139ccc4e48ccbf51d151f8d23', 'third', NULL, '\x28b52ffd61013d01050a00a3113a983cbdf6357bebbbeeffbce6cdb76a4dabf4725b33a6f882ea2f3085bedeb0826b4d7ed65ccd9a4f5f961c7f5c9665e7b7b496c6706065d490cd6ed6981947344a9ff0037fd391510cd2677ea897d18a23a311e3952335c0d1460e266461638c62925fd8bbb9b97132163162c1aad0f2840b320998e087087cc890fcc624e1870a0ea7a87032a23df294be537dcfd273db7169527bd28df1d55f57cdfdbdf6fe5ad25eee7f73fea649cb7e31273579ad6f723bc25f4c86c00f4555064d5979b33983360ad4aa0dd02a08740252154013a3890af6a662b33f4515ecd1803e59cc02339c3106f6444c20fc99f27e0583daa938fb6c4c6d760afe8ccc87dbb8722ed079fb8840171476c3bd9a4b94846996aa764c0f87ccf50a337c047823c211bf38113a93230ea07041735dec0d9256d9b1956be2613910bc56db517462');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, -7438111665012342340, 5606589197613953821, -3569203968989839061, 4045128301963624, 4045128301963625, NULL, 373, 0, 0, 0, 0, 0, 0, '\x22c38541c639a5eb3a8b4cf951f337ac', 'third', NULL, '\x28b52ffd6101620065060074080ac2020a013d12160a08696e2d686f757365120473686f701a041a09756e6b6e6f776e20323a11206f66204a01375208437573746f6d657258016a0c08ed84ef880f10c0f8becb0382019e017b22222c22223a226872656164a001ead2899cdde09707aa01b20107c20104d2010767656e65726963d8010118e9221208e810e9d2899cdde0970719fc3e96902d14eb0f94f748f402a821c939d45b5355e572d4df859340d41653781d6fe16ff7fa95181ee4824cb8933746bd011492ab79bdd5373900725aadbfa20301');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 7889820865260293791, 5606589197613953821, 8919811868936310383, 4045128302342579, 4045128302342580, NULL, 1038, 0, 0, 0, 1, 0, 0, '\x22c385417da52fa38dec1439b50a0094', 'third', NULL, '\x28b52ffd61013d011d0a00d3913af976d2fc38d77c6aca4df293dbfc5797344b2fb735638a2fa8fe0253e8eb0d2bc09d529266df2faee537f9254f9b4973579cf92dada5311c58992364b31b2466c6118dd227fcc0df74641483f4991fea65b4a209e83b321a315e3952031c6de410658e24c62826f985bd9b9b1b27631123d64805cb104cc82460821f22f42143f21b93841f2a389ca2c2c988f6c88369f7b8677dea53736cbfaf64cdd79fe636efcd76e36f569267d3da8def3731efe4d79fc41b6bdee47684bf980c811f8aaa0c9ab2f26673066d14a8559b26a0af009a184d54b037159bfd29aa608f06f4c9621698e18c31b027620220fc64cab85f7371805bf54b2300bee43adcfed2e3b6cebb4a647141c31b21d500a0ac9f8639db0114deb6532dcc2e08448f382e7e5d23c0424ef5811c36bb2ed0ed8847863be6ce2cede5005cdf42815aeda5d04601');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 7889820865260293791, 5606589197613953821, -745531348349316651, 4045128302358825, 4045128302358826, NULL, 373, 0, 0, 0, 0, 0, 0, '\x22c38541463078e95fc7280b7cf10692', 'third', NULL, '\x28b52ffd610162004d060004080ac2020a013d12160a08696e2d686f757365120473686f701a041a09696e6720323a11206f66204a01375208437573746f6d657258016a0c08ee84ef880f10a8f88cab0182019e017b22222c226872656164a001abe2a19cdde09707aa01b20107c20104d2010767656e65726963d8010118aa221208a910aae2a19cdde097071bfc3e96902d54e90f94f748f402a821c939d45b53a92c3ea77804dac58240b92d9c571d1ba7ab76aa95d815727aa6e292b7ffdfc418c91594deb4b71cf8ff2daf4eab05337120');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 2918616691679134684, 5606589197613953821, 6505030170053037857, 4045128302730232, 4045128302730233, 4045128302730233, 415, 0, 0, 0, 0, 0, 0, '\x22c38541418ab3a65cef4e8f944bac60', 'third', '\x010101696e2074696d65', '\x28b52ffd610173009d060044080acd020a013d12160a08696e2d686f757365120473686f701a041a07696e2074696d6522013d3a0f206f66204a01375208437573746f6d657258016a0c08ee84ef880f10c0e999dc028201ad017b226c6872656164a001fab7b89cdde09707aa01b20104c20104d2010767656e65726963d801011218f9221208f810f9b7b89cdde097071efc3e166e03976e2d5d7963e13e9891db36c0f0b2c0da013bc393951dde358319d54a71377c42645da4d24fd817fb950e745597e3065b48c6811272adef545ca1a94ea69b03eba7d502106d14');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 2918616691679134684, 5606589197613953821, 4962236751739739430, 4045128304944622, 4045128304944623, 4045128302730233, 415, 0, 0, 0, 0, 0, 0, '\x22c385411d78c51d08b3ee7401ee7787', 'third', '\x0101016f666665726564', '\x28b52ffd610173009d060044080acd020a013d12160a08696e2d686f757365120473686f701a041a076f66666572656422013d3a0f206f66204a01375208437573746f6d657258016a0c08f084ef880f10b093b7c2038201ad017b226c6872656164a001f0cbbf9ddde09707aa01b20104c20104d2010767656e65726963d801011218ef221208ee10efcbbf9ddde097071efc3e166e03976e2d5d7963e13e9891db36c0f0b2c0da013bc393951dde358319d54a71377c42645da4d24fd817fb950e745597e3065b48c6811272adef545ca1a94ea69b03eba7d502106d14');
INSERT INTO albums.messages VALUES (-5222109881076770099, 6958797248404258816, 3292936204666069045, -2799341752566967582, -2799341752566967582, -2799341752566967582, 65699620010604456, 4045128307648878, 4045128307648881, 4045128307648881, 470, 0, 0, 0, 0, 0, 0, '\x6c408c75780040ecd2e13a6f58bc2ced', 'third', '\x0101016669727374206368696c64', '\x28b52ffd6101ae000d0700e348226313993e64b31b40666066e388c628466cb4e2480d70b4b1031d62043214fea9282a0ba61218517842fe5ecfcf10f88564d44d059547facae0d4942d7802778644dc0dcf1f06a1bef0a682e277ba71327e3162bd924082882c320998e0870882c890fcc6249eda8be28c37e693af57da1840ed8c262ad89b8acda89e8255bf8018086638630c4c849820fcd7a01c20e42f99ec48e8443e0947b0a00f722021bc9641708cfc7e9bc61ce483614897982878089daf5106a53fd825934db3fcf02027823824d81bac4fb250af906843ed276daa54999f0ae2746602e7f21509');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, 7510419291050783736, 1772355601000000, 4045128308034707, NULL, 315, 0, 0, 0, 0, 0, 0, '\x6d9f4fd109631b9e35a4130d70513ce8', 'fourth', NULL, '\x28b52ffd61012800550500d4060a88020a013d12160a08696e2d686f757365120473686f701a041a0767656e657269633a0f206f6620918090cdf484ef880f10d0a4c61082017f7b22222c3630315430393a30303a3031a0019499fc9edde09707aa01c20104d201d80101189322120892109399fc9edde0970717fc3e96c9c0c958b53310b836165db206d24958d37300516e10b1afef87e1152e74842b6e63f41000e3aceeb71ca52d80440f1c5892568b44147a');
INSERT INTO albums.messages VALUES (7545692133245200601, 5749513084197863424, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, -2036533602698211895, 1772355601000000, 4045128308645126, NULL, 338, 0, 0, 0, 0, 0, 0, '\xbfb7512a04fd5e97647aa2445bc18306', 'fourth', NULL, '\x28b52ffd61013f007d050004070a9f020a013d12120a0462757379120473686f701a041a0c67656e657269632d3a14206f6620918090cd066a0c08f484ef880f1088a7cfb302820189017b22222c3630315430393a30303a3031a00187baa19fdde09707aa01c20104d201d801011886221208851086baa19fdde0970717fc3e96ce80ebf1abe04810f7501aa4c9d29951a8b51a22f47d5c9fac23f66b9c6ba98ed8edc7392186b742376571858c100750635a4920b5ed5c0207');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, 383763293713864035, 4045128308000000, 4045128308734443, NULL, 858, 0, 0, 0, 1, 0, 0, '\x6d9f4fd1ce51e1f7fd3f12baf6940c7e', 'fourth', NULL, '\x28b52ffd61018a00ad080033123adf3c4d6a5a4db73ee9596a6f7fa5df96344e2fb735638a2fc8f582de5048153c697f9714777d92ded6f39ae73eebaff997d53cf1d94d4d63482b239bdde83133ca5e2322af118dd227fcc0df746414e365b4e2480d70b4c1831541f618a3149fa2bed00224230a4f9cbc46ac971b37e861880c925f0226f821c22bc9ec65a57893199724ef956b33534e5ebbfb3fbfad7ef35ab1ce64897beeb5b49b6bf29adcf252db6acddee4165b84bf3cbe1b73fb6dbd17e70e75137eab29206903b41550cbe4b626b97bbf5463b3df9ac9004d8c262ad89b8acdfe1455b04703fa64310bcc70c698570931010efc3c50ee244f1cc0f28e9c5339ac2ba8b40907da8384055391d1da0d41d19420db4fafd46a31b04c0c');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, -7664949197362979644, 1772355602000000, 4045128309130751, NULL, 356, 0, 0, 0, 0, 0, 0, '\x6d9f4fd17a47e7ccc93d38ed03d0c9ef', 'fourth', NULL, '\x28b52ffd61015100150600a4080ab1020a013d12160a08696e2d686f757365120473686f701a041a11616e7377657265642062792073746166663a19206f66205801620608928090cd066a0b08f584ef880f10b0acac3e820193017b22222c3630315430393a30303a3032a001808cbf9fdde09707aa01c20104d2010767656e65726963d8010118ff8b221208fe10ff8bbf9fdde0970714fc3e26493671b8b2cde19f869e9740702355fb7d4430d7383d75546ca33976541519dc87971e0cf80a4ab38bc27a604cadb69d28b1');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, 5587629788345447149, 1772355603000000, 4045128309417559, NULL, 346, 0, 0, 0, 0, 0, 0, '\x6d9f4fd1be5bb79001c83e53bd28f870', 'fourth', NULL, '\x28b52ffd61014700450600b4080aa7020a013d12160a08696e2d686f757365120473686f701a041a0a2073746166663a12206f66205802620608938090cd066a0c08f584ef880f10f0db8dc701820196017b227574686f72222c362d30332d30315430393a30303a30a001d8ccd09fdde09707aa01c2010474657874d2010767656e65726963d8010318d7221208d610d7ccd09fdde0970716fc3e96900cfc28414da3613695829723eab46ff6aab1188ae7b653e07338e65d0012ad6932e00783b0f556f3b78b8c398073b2d6d56ac180120b');
INSERT INTO albums.messages VALUES (7545692133245200601, 6958797248404258816, -972173101348269535, -3168870596266901815, -3168870596266901815, -3168870596266901815, 5245495673210204317, 4045128309674706, 4045128309674709, NULL, 387, 0, 0, 0, 0, 0, 0, '\xcea5ed3a2958c42dd232dfd880700e09', 'fourth', NULL, '\x28b52ffd6101720015060024080ad0020a013d122a0a0965766f6c75120473686f701a1731353535303130097368617265642069643a4a58016a0c08f584ef880f10d0e4dcc102820186017b226b6579222c2272656d6f74654a22393837366c416c7d7d8a010f732e757073657274d6a5e09fdde09707c2010474657874ca010dd201d8010118d5221208d210400117fcd7a01c201c401688dcf991f4b308ef509eca4c3a426f4ce63beb0cb48a28b58e8fc8ef9a84c3fcea212938ad240ea8fcea6f7869c989be082cf85124');
INSERT INTO albums.messages VALUES (7545692133245200601, 6958797248404258816, -972173101348269535, -3611428374485574687, -3611428374485574687, -3611428374485574687, 5245495673210204317, 4045128310246639, 4045128310246642, NULL, 357, 0, 0, 0, 0, 0, 0, '\x10d68b0699668dc2313703e8034c8be5', 'fourth', NULL, '\x28b52ffd61015200ed050084080ab2020a013d122a0a0965766f6c75120473686f701a17313535353031391a097368617265642069643a4a58016a0b08f684ef880f1098d3cd7582017b7b226b6579222c2272656d6f74654a22416c74223a6e756c6c7d7d8a010f732e757073657274f39983a0dde09707aa01c2010474657874d201d8010118f2221208ef10f29983a0dde0970712fc3e96d0c011115ecaf246efdc82da618d34963d56b216064fec51a0425a7d35842f7b44af437e319b903a17e82290ea6491');
INSERT INTO albums.messages VALUES (7545692133245200601, 6958797248404258816, 9031195499254496488, 438613050745233654, 438613050745233654, 438613050745233654, 3924054059088350271, 4045128310654670, 4045128310654673, NULL, 354, 0, 0, 0, 0, 0, 0, '\xa51b37e657c0b31a853220040b2e5a29', 'fourth', NULL, '\x28b52ffd610151000d0600a4080aaf020a013d12380a0965766f6c75121773686f70402d7265667573696e671a1232300e7365636f6e6420676174657761793a0548656c6c6f4a58016a0c08f684ef880f10b0f195b8028201637b226b6579222c2272656d6f74654a2222227d7d8a010f732e757073657274d28d9ca0dde09707c2010474657874d20112d8010118d1221208ce10400113fcd7a01c20ac5f5a0c946c12e91fb0a39c5e4e98824ee8e91505c9eeefb6bddad3dcd09012d9c68ecf779d153e4fc34bc870b248');
INSERT INTO albums.messages VALUES (7545692133245200601, 8883341473543094272, 474493762594999637, -1891343863465747779, -1891343863465747779, -1891343863465747779, -2599602939256253270, 4045128311067402, 4045128311067403, NULL, 227, 0, 0, 0, 0, 0, 0, '\x93f36912b734e36660b91a35f563e988', 'fourth', NULL, '\x28b52ffd2101d05d050034080ab0010a013d12140a067477696c696f12042b3130301a042b3230301a03534d313a0548656c6c6f4a58016a0b08f784ef880f1090f2912082013d7b22426f6479222c224622222c224d5322534d31222c22546f223a22227d8a0108a0018ca6b5a0dde09707aa01c2010474657874d201d80101188b2212088a108ba6b5a0dde097070dfc3e96cdc019e15036fd4d1f650a2852405735321115e788df8553000336b2d52815aae97f');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4788506259838219991, 4788506259838219991, 4788506259838219991, -4526452514735750505, 1772355600000000, 1798555515088396, NULL, 351, 3, 0, 0, 0, 0, 0, '\xf5b8cda5ec88fbd7dc8e35a0981e3072', 'acme', NULL, '\x28b52ffd61014e00450500d386192313991464b31b1566c6118d61d0c3463162a31586f081c4196cac509974ced7eeadc7ac116b82186c304406268d2e2c24b2c505282e083f54703845859311e991a7489a36a48df00f4fd2268aca06f8ab7c4d496a75a4d1238dc516c71898e18c312f21620218fcd7a01c20ac2c9b160ba7aadfccc61fbf336a10c008f7aaddebc55822063bba41f8904f2992fcb6dd36bb50ce41370223c93f4063aa1cf3030a64956001');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, 5691919858357677027, 1772355604000000, 4045128311079406, NULL, 362, 0, 0, 0, 0, 0, 0, '\x6d9f4fd1eef8642b4c139eca5df5b782', 'fourth', NULL, '\x28b52ffd61015700b5060024090ab7020a013d12160a08696e2d686f757365120473686f701a041a067061757365643a0e206f6620948090cdfdd4d9d9061088acd41b8201a1226f6963796573225965733630315430393a30303a3034a001ef83b6a0dde09707c201056f74686572d2010767656e65726963d80101e2010a0a03796573120359657318ee221208d5f78a93f1fd980310ee83b6a0dde097071afcbcef5bf8eab53f37cd58aff454bdea6f912847d9822726c6a65187c5aa3172e77780f5bd9539fe7ce252e0136156a8fe32605166d54da0be01c068b5fe8a2606');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -8210453592265616092, -8210453592265616092, 8453604346520762227, -8210453592265616092, 1798728317152080, 1798728317152081, NULL, 282, 0, 0, 0, 0, 0, 0, '\xbebb051ddffa87844ccbd726120a4205', 'acme', NULL, '\x28b52ffd61010700650400e4050ae7010a013d121a73686f701a08726573746f7265643a1074657874206f66204a08637573746f6d657258016a0b08fdd4d9d90610809dc24882014f7b10d2d69093f1fdc20104d201027761d8010118d1221208d010d1d69093f1fd980311fc3e969205f6fc1d124ecc9b9bee5cb20337a24b72a5f74c866b89a0022590bb552a19ec4d60ceb3721c02');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, -8130357030632862488, 1798728317615237, 1798728317615238, 1798728317591930, 1055, 0, 0, 0, 1, 0, 0, '\x376f041e5597510b9d4b05a9d52d64af', 'acme', '\x008000000000000002010174776f', '\x28b52ffd6101340135080073cf317d675f75f92f37cfecc9de7dfff4f693b6ebe576f3beeb05b55ff0a14a928293c4dab4d9ec64a61e9bddd39a77cff9574c4fbd2f8d61b23223c86637421c42c24c6c368e689056af518c97d18a4500898108ad2e1f180462c47af540440a26c8c0a49106198bc890fcc624e1870a0ea7a84a19cfa9cb6fd64cf7693149712ef3b9f5f92bc6d4ecfdf4e4dda72fb3fefa6aebf5c9b1ef5d9fbdaca45969af4d6e2317fc05750b5a0d6dcea08d01b5177d31c1196f825643184d8c262ad89b5a608633c6c0b0c40415fc24cab85f7371803bbe036180a6077d6ca77cc4e23c7abda04802baf3e47ff014e28a024560aa228cb869086e896e6d0e9682d5f21273864b6c1e');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, 4706662844261349791, 1798728317754803, 1798728317754804, 1798728317591930, 1059, 0, 0, 0, 1, 0, 0, '\x376f041e2a3d727e9caa3d82482396ed', 'acme', '\x00800000000000000301016c617465', '\x28b52ffd610138013d0800a34e2f7f9fa7ef642e29eedcdb92b4b9bcd5ecb45d2fb79bf75d2fa8fd820f559214985ff76b39b6dcec7fdb6d5ed2fe8ae9a9f7a5314c56e608d9ec268927909889cdc6110dd2ea358af1325ab10820312ca10323f70383418c582f2d42ac604206268d34c8584486e43726093f5470384555ca782ca6b9e45b6fdc33fea659c9edb92d3dffa43dad252fb5bab465d6a72ef5aebbfadfb3997d3f2f6e727b09c15f50379b336883a4f6a2302638e3538c26461315ec4d2d30c319636045c4041afc48f9fa75d6c26b981d6c8baf648c99f660974d332cb3b8c55ea32a26caf8a3782d444599d1615b1d0ca1a3a39b8dfbd7c45c58542c6299e8007ef492d26af11273866b691e');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -8100757555913222519, -8100757555913222519, 8453604346520762227, -8100757555913222519, 1798728318941945, 1798728318941946, NULL, 880, 0, 0, 0, 0, 1, 0, '\xb927caff9d286ac21186dc6821c58044', 'acme', NULL, '\x28b52ffd61013e00fd040064060a9e020a013d121673686f701a04646561643a0c206f6620422528033207657870697265644a08637573746f6d657258016a0c08fed4d9d90610a8e193c1038201687b108dadff93f1fdc20105d201027761d8010118faf5fd221208f910faf5fd93f1fd980315fc3e969699b44a15729050d73918e966edd211a6959f9f82408c4f14f070754ff11e6529fef709fff948a00da0cf649b30a767390e01');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -8364113990130964624, -8364113990130964624, 8453604346520762227, -8364113990130964624, 1798728319071857, 1798728319071858, NULL, 282, 0, 0, 0, 0, 0, 0, '\x054bd2663569d9ce0918d71258591865', 'acme', NULL, '\x28b52ffd61010700550400a4050ae7010a013d121a73686f701a0876616e69736865643a10206f66204a08637573746f6d657258016a0b08ffd4d9d90610e8e6a12282014f7b10f3ec8594f1fdc20104d201027761d8010118f2221208f110f2ec8594f1fd980312fc3e969205f6fc1d124ecc9b9bee5cb20337a24b72a5f74c866b89a0022590bb95c4eac0fd8d927fe6dc82ae28');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 6197206012129562410, 6197206012129562410, 8453604346520762227, 6197206012129562410, 1798728319208292, 1798728319208293, NULL, 287, 0, 0, 0, 0, 0, 0, '\x4f76f4c4d01630edd8daf24c643e550d', 'acme', NULL, '\x28b52ffd61010c005d0400b4050aec010a013d121b73686f701a096469736d69737365643a11206f66204a08637573746f6d657258016a0b08ffd4d9d90610a091a9638201517b10e6968e94f1fdc20104d201027761d8010118e5221208e410e5968e94f1fd980312fc3e969205f6fc25124ef49b9bf35cb25337a2557245f0db0c371641035441be6662bb03f7371a58981323fad1');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, -6670835951190352498, 1798728317591928, 1798728317591930, 1798728317591930, 1074, 0, 0, 0, 1, 0, 0, '\x376f041e347b535c16f553904e2a6635', 'acme', '\x00800000000000000101016f6e65', '\x28b52ffd61014701050900c39036e62569794b5d37367526a9ef25f6d9c4b45d2fb79bf75d2fa8fd820f559214e4ab35693fa6fde67cea5ae69bfdc6f7574c4fbd2f8d61b23286c86637310461052233b1d938a2415abd46315e462b160144861bc2684286524aa932b0b588110b668b0b394491c1085f374449820a199834d22063111992df9824fc50c1e1145529e3b1d9c4b997d9f67bcffdfbff36d3caaf3ebdc75fef8b3fa666d526bd64d778939a24f359f67a9e24fda56f7233f9eb3645162d2670d0b271d9987fe8337f02b5171d99e08c371f1884d1c468a282bda9056638630c8c8a981afcbccab85f7371805b7cdb692cf08776ee58c550f45cdcb56247248d3fe38b433643c01939948b025aac40bba1d26dc811511d4ed77ce3c66759ed92c19c0c282006');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 7883119121947249856, -6759601827246135552, 1798728319431867, 1798728319431868, NULL, 254, 0, 0, 0, 0, 0, 0, '\x376f041e4a2f2281dfc78b004175eb75', 'acme', NULL, '\x28b52ffd2101d7f5030064050acb010a013d121673686f701a041a036f6c643a0b206f66206f6c6458036a0c08ffd4d9d90610f888f7cd018201457b6f6c64142e686973746f7279bde99b94f1fdc20104d201027761d8010118bce99b94f1fd98030dfc038260b8bd26d7e82e72564fe34a1081cbee5ac1d9bb571dca06c0b6da08c59cd59d8305');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 7883119121947249856, 6540411176695273498, 1798728319431867, 1798728319431871, 1798728319431871, 1000, 0, 0, 0, 0, 0, 1, '\x376f041e9a005b8976ac14f6d1fdf6b4', 'acme', '\x0101016f6c646572', '\x28b52ffd61018c001d050044060af7020a013d121673686f701a041a056f6c013d3a0d206f66204230066e6f5f75726c58036a0c08ffd4d9d90610f888f7cd018201b6686973746f72796e756c6c142ec0e99b94f1fdc201056d65646961d201027761d80101120718bfe99b94f1fd980316fcf85bba90741fd09e72f6c2c3119408712d0d37a32ac65dc74e61077d50bf8261407be28c1b975304890a8115621c009ab7a8c46a03067392688118');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, -2707016199716947702, 1798728319453518, 1798728319453520, NULL, 178, 2, 0, 0, 0, 0, 0, '\x376f041ef62d7b8dc1e8b734b419df9c', 'acme', NULL, '\x28b52ffd21019e5d030004050a7f0a013d121673686f701a041a0764656c657465644a08637573746f6d657258026a0c08ffd4d9d90610b0c5a0d8017801b7f49d94f1fdc20104d20102776118d092221208ce10d0929d94f1fd980308fc3e268fc95fb81ac6647ab45258be56ad70ba9caa5a5e06');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, 2204826110637929055, 1798728319496661, 1798728319496663, NULL, 294, 0, 0, 0, 0, 0, 0, '\x376f041ebbe02eca6bdf59e2d5cd0c6e', 'acme', NULL, '\x28b52ffd61011300bd040054060af3010a013d121673686f701a041a0c657261736564206c617465723a14206f66204a08637573746f6d657258026a0c08ffd4d9d9061088e4e9ec018201587b6f757410d8e39f94f1fdc2010474657874d20102776118d7221208d510d7e39f94f1fd980312fc3e96380644187bf47002f8d998db6fca664a0e94300d53508834a27abd874ab1140deac0a2ac564933e79696a301');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 4069787822331965034, 1789554650953889823, 1772355600000000, 1798728319961239, 1798728319961239, 1101, 0, 0, 0, 1, 0, 0, '\x203d7734f84878abada05727edf6c14a', 'acme', '\x01008000000069a400100000000000000231300002', '\x28b52ffd61016401d509007351377697d6c47493d6f7def5c55dd74f4d4aebf572bb79dff582da2ff850254901896ba94ff36fbb33254dd2937c73cc4f7cf7362fb53486c9cad0209bdd40f1420d33b37144036614e365b46211406488620a1268a5d1faf4148cda3ae76bf7dea31e2316cc0b2c3efc210393461a64342243f283d9e2021417841f2a389ca2c2c988f6c813438303982849bed4ff5ed39affccd6d2dcbdc766ce26592ddf5c97d96ebdbf49f29df325f5de3ae3efa9edf99adcbcbac92d0130f8ab7fea3d2d2b3f39b96dc971148869bae18c37b4be68f64863b1c531066638630c6c8d9822fcfc57dcafb938c01d3f07d3d6e8c5135c3dc1039f2f2abb482361d79d3cbc6082fea05dc0691ae681a38d5c71c473a05acb472d907232d8fe86e24b96851a420041c64b1700db97d453c4c06c352b34e5848b020a6ae76001');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -2767683042882566134, -2767683042882566134, 8453604346520762227, -2767683042882566134, 1798728321125547, 1798728321125548, NULL, 282, 0, 0, 0, 0, 0, 0, '\x9662dae5112bd1da0a20cf4b5fc4afc8', 'acme', NULL, '\x28b52ffd610107004d040094050ae7010a013d121a73686f701a087265643a1074657874206f66204a08637573746f6d657258016a0b0881d5d9d90610f8e3ee3b82014f7b10ad998395f1fdc20104d201027761d8010118ac221208ab10ac998395f1fd980312fc3e969205f6fc1d124ecc9b9bee5cb20337a24b72a5f74c866b89a0022590bb552a596ffc9a742773c2a4381a');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 1202553269360890154, 1202553269360890154, 8453604346520762227, -1841594331117279, 1798728321238801, 1798728321238803, 1798728321238803, 1039, 0, 0, 0, 0, 0, 1, '\xd82afb0323caa3e87dd84938c0ef9d52', 'acme', '\x00800000000000000101016669727374206f662074776f', '\x28b52ffd6101ca0085050044070a9e030a013d121c73686f701a0a636f6c6c656374696e671a0c206f662074776f22013d280130023a147465784230066e6f5f75726c4a08637573746f6d657258016a0b0881d5d9d90610e8a0ef718201c131948e8a95f1fdc20105d201027761d801011218932212089110938e8a95f1fd980316fc3e166bc065d4ac76d8f412a910555cd1aeb580452fbe22d7135edead169b5858705d9ca74926fe4468c1818fca5f0324e5e5c59c925c8205');
INSERT INTO albums.messages VALUES (-4453206919829502022, -3815264095726338048, 3253122017415919553, -2674142887691091968, -2674142887691091968, -2674142887691091968, 6204983716469077152, 1772355600000000, 1798728321286853, 1798728321286853, 917, 0, 0, 0, 0, 0, 1, '\xd554bfee075cac0709a22cbdfb87c738', 'acme', '\x008000000000000001008000000069a40010000000000173686f7274', '\x28b52ffd61014b008d050084070aa4020a013d121d0a081205551a0a552d637573746f6d65721a0573686f727422013d280130024224280432066e6f5f75726c4a5801620608908090cd066a0c0881d5d9d90610a087e4880182017165787465726e616c327dc6858d95f1fdc20105d20104d801011218c5221208c410c5858d95f1fd980314fc3e1667c00b649fb135af7352ae58c01db170848f1a769237b7dc3481034c28e9080f05b9c1cb380c70aba0906668aff0b0d9e13309');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 1202553269360890154, 1202553269360890154, 8453604346520762227, 1047892319157792024, 1798728321257572, 1798728321257573, NULL, 280, 0, 0, 0, 0, 0, 0, '\xd82afb03d3518ee2052cc524431db89d', 'acme', NULL, '\x28b52ffd61010500ad040094060ae5010a013d121c73686f701a0a636f6c6c656374696e671a07626c6f636b65643a0f74657874206f66204a08637573746f6d657258016a0b0881d5d9d90610a0f9e87a82014d7b10e6a08b95f1fdc20104d201027761d8010118e5221208e410e5a08b95f1fd980310fc3e969205f6fc15124ebc9b9bec5cb2e336a24772456e890cb75241024a20776b24bd32274c170e01');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -8578849400526709576, -8578849400526709576, 8453604346520762227, -8578849400526709576, 1798728321268290, 1798728321268291, NULL, 884, 0, 0, 1, 0, 0, 0, '\xbff35c4ad7e77859fadcb2dde4003cc4', 'acme', NULL, '\x28b52ffd61014200b50400d4050aa2020a013d121973686f701a0770656e64696e673a0f206f6620421c28014a08637573746f6d657258016a0b0881d5d9d90610d08ff77f82016e7b10c4f48b95f1fdc20105d201027761d8010118c3221208c210c3f48b95f1fd980315fc3e969481bd4a63d2707f762ea2749e11d511fb95cb9b3e41cc1634c9e14a971260568a0fb5c6ff8a3a9f03a8cf7089332703b9af01');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 4069787822331965034, -1757377831876061926, 1772355600000000, 1798728321299159, NULL, 322, 3, 0, 0, 0, 0, 0, '\x203d7734ab7b497e13d0177940b69892', 'acme', NULL, '\x28b52ffd610131000d05005306182313193364b39b3366c6118d61d0c3463162a3158b0032c30a75a0715363da3ae76bf7dee30923d6c8c21831fc210393461a65802043f283d9e2021417841f2a389ca2c2c988f6c83335f491562f353bd2ec91c6628b630ccc70c698570b310118fcd7a01c20ac7cd96db088facb4fe4109dd6991169ce805caeb4865048b00d132be71cef04b33377ff72b0b5280d5710c49127f0a26c9b014a562d4501');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 4069787822331965034, -900935784802500287, 1772355600000000, 1798728321346523, NULL, 336, 3, 0, 0, 0, 0, 0, '\x203d7734c2e3720572a5e32ef2f06bf0', 'acme', NULL, '\x28b52ffd61013f00fd04003306172313193564b39b3566c6118d61d0c3463162a3158b0032830b67b07199b6cef9dabdf7e8c28835f6b04308699401820cc90f668b0b505c107ea8e0708a0a2723da238f09f4f5863ed20a49ed8e347ba4b1d8e21803339c31e6a5434c19fcd7a01c20ac2cab150b99aadfdcc51fb033aa0e8f0aeeabdd79c564f63008ce6dc52f6f0a88f0bb3cdbd410d21bf6232fa426cd948c73b55311a088249f12');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 4069787822331965034, 2667435110394054787, 1798728321373882, 1798728321373883, NULL, 457, 3, 0, 0, 0, 0, 0, '\x203d773485764c7b70ba0baccd49e169', 'acme', NULL, '\x28b52ffd6101b800ad06003389212313192764b39b2766a67e1116f332ca318e680c831e368a21fcbd61f065b4a28ea3138b0032030c58a0280a3f9514935349faa727b2446044e1c9939b3f150cf67055e77cedde7bdf4cfde2cd2e81e4700ae8631a1319b14623a81c92461920c890fcc624e1870a0ea7a87032a23df2d4a6a6be30ca009a3dd2586c718c8119ce1803a321261cfcd7a01c20ecf8251be9381e1d66886e92e2663b5bc0b319208c09207e79e954a095c3f6c8bf2ba20ae183fbe0807e9bbc3eef95ce10ecfb7d50ecc896697d934099194e922c8052668840');


--
-- Data for Name: names; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.names VALUES (-8164623290867449856, 3183472123270326470, 2636722697171661753, 4045128300742232, 2, '\xe6b38a31fbdff58e462636bde49213dc928bd3dc36e8fb9b', 'other', ' chat customer ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 3183472123270326470, -8060609175744582104, 4045128301301133, 1, '\x89a973287592273ce1c3b7216f2351227769c55756941a44', 'other', ' customer delayed ', NULL);
INSERT INTO albums.names VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045128304944622, 8, '\x22c38541d266187f4c92a79e8e3f98eecea39f936491a9c2', 'third', ' 7 customer ', NULL);
INSERT INTO albums.names VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045128307144160, 8, '\x22c38541d266187f4c92a79e8e3f98ee61364772710417fb', 'third', ' chat ', NULL);
INSERT INTO albums.names VALUES (6958797248404258816, 3292936204666069045, -2799341752566967582, 4045128307648878, 1, '\x8b05783d62b0ef05b9dfde2057df050b6ac0781354f37f07', 'third', ' 200 ', NULL);
INSERT INTO albums.names VALUES (5749513084197863424, -972173101348269535, -416486336649705122, 1772355601000000, 1, '\xbfb7512abcc60870e8ae35a29b24bd5f61364772710417fb', 'fourth', ' chat ', NULL);
INSERT INTO albums.names VALUES (6958797248404258816, -972173101348269535, -3168870596266901815, 4045128309674706, 1, '\x0109110682ac77a2dc606b7dcb8b87b0c9326f985991e1b4', 'fourth', ' 15550100 987650100 ', NULL);
INSERT INTO albums.names VALUES (6958797248404258816, -972173101348269535, -3611428374485574687, 4045128310246639, 1, '\x10d68b06694f599bed523cb32dd0d2a29637289af87cd268', 'fourth', ' 15550199 ', NULL);
INSERT INTO albums.names VALUES (6958797248404258816, 9031195499254496488, 438613050745233654, 4045128310654670, 1, '\x6ee13874d6ff9e0887e7c053682696686ac0781354f37f07', 'fourth', ' 200 ', NULL);
INSERT INTO albums.names VALUES (8883341473543094272, 474493762594999637, -1891343863465747779, 4045128311067402, 1, '\x93f36912c9df5b270fd4591ff350ef99e8721fcccfdfcf91', 'fourth', ' 200 ', NULL);
INSERT INTO albums.names VALUES (-2531714981103271936, 4054541574312662116, 4788506259838219991, 1772355600000000, 1, '\xf5b8cda56eee3ada62a7e0306a24882b60adad909d210fa3', 'acme', ' 6 customer ', '\x437573746f6d6572');
INSERT INTO albums.names VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045128308000000, 5, '\x6d9f4fd1600f42062423d70e4d7b5c3e61364772710417fb', 'fourth', ' chat ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -8210453592265616092, 1798728317152080, 1, '\xbebb051d910c0e7d70c57c041b52d159c3f8fdce3a32f303', 'acme', ' customer restored ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798728317754803, 3, '\x376f041ec9a16f35f1ad1d10463121f4928bd3dc36e8fb9b', 'acme', ' chat customer ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -8100757555913222519, 1798728318941945, 1, '\xb927caff0520b172d0184223c70aa9794b77876d15b232e4', 'acme', ' customer dead ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -8364113990130964624, 1798728319071857, 1, '\x054bd26605beec7ef866470a213b1d8e3653e88fb106aa65', 'acme', ' customer vanished ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, 6197206012129562410, 1798728319208292, 1, '\x4f76f4c46417074b8c981f0953b1c1c926daceb6674cc4d6', 'acme', ' customer dismissed ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798728319496661, 4, '\x376f041ec9a16f35f1ad1d10463121f461364772710417fb', 'acme', ' chat ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -2767683042882566134, 1798728321125547, 1, '\x9662dae56bc29722c7945833267a57bcf380de5f9129b415', 'acme', ' customer released ', NULL);
INSERT INTO albums.names VALUES (-3815264095726338048, 3253122017415919553, -2674142887691091968, 1772355600000000, 1, '\xd554bfee53c5436f9ab0f612c0bc0a3f4e2c09b877d1f5c6', 'acme', ' ucustomer ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, 1202553269360890154, 1798728321257572, 2, '\xd82afb036a24fc444029ae3a96225dcebf571f28be5e88e9', 'acme', ' collecting customer ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -8578849400526709576, 1798728321268290, 1, '\xbff35c4ac44f9de918c28127b7d64f26881acfb59dfba683', 'acme', ' customer pending ', NULL);
INSERT INTO albums.names VALUES (-2531714981103271936, 4054541574312662116, 4069787822331965034, 1798728321373882, 4, '\x203d7734f1270a445beb68a0246caf41117afcf58acdf56b', 'acme', ' 7 customer ', '\x437573746f6d6572');


--
-- Data for Name: never_updated; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.never_updated VALUES (1);


--
-- Data for Name: pauses; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.pauses VALUES (4045131909417558, 4045131909417558, 0, '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth', 'bot');


--
-- Data for Name: people; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.people VALUES (5594236501732979960, '\x5a0cc6df870d50098792d74309561f69', 'third', '\xa3006965766f6c7574696f6e016473686f7002817232303040732e77686174736170702e6e6574');
INSERT INTO albums.people VALUES (-6666134463071324005, '\xc5aa8598abe118d397727e3c06cf1402', 'fourth', '\xa3006965766f6c7574696f6e016473686f70028277313535353031303040732e77686174736170702e6e65746d393837363530313030406c6964');
INSERT INTO albums.people VALUES (7840708522321238639, '\xc5aa8598abe118d397727e3c06cf1402', 'fourth', '\xa3006965766f6c7574696f6e016473686f70028277313535353031303040732e77686174736170702e6e65746d393837363530313030406c6964');
INSERT INTO albums.people VALUES (1583551464712734299, '\x0d3bc47e095a278656cf4459e5774d5e', 'fourth', '\xa3006965766f6c7574696f6e016473686f70028177313535353031393940732e77686174736170702e6e6574');
INSERT INTO albums.people VALUES (-7885167659962611988, '\x44f085574ea7617fdd967b43d288494b', 'fourth', '\xa3006965766f6c7574696f6e017773686f704065766f6c7574696f6e2d7265667573696e6702817232303040732e77686174736170702e6e6574');


--
-- Data for Name: probes; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.probes VALUES (1, 1798728321582221);


--
-- Data for Name: purges; Type: TABLE DATA; Schema: albums; Owner: -
--



--
-- Data for Name: reply_counts; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.reply_counts VALUES (4045131908618784, 1, '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth');
INSERT INTO albums.reply_counts VALUES (4045131909023605, 1, '\xbfb7512abcc60870e8ae35a29b24bd5f', 'fourth');
INSERT INTO albums.reply_counts VALUES (4045131911053407, 1, '\x6ee13874d6ff9e0887e7c05368269668', 'fourth');


--
-- Data for Name: restores; Type: TABLE DATA; Schema: albums; Owner: -
--



--
-- Data for Name: reviews; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.reviews VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045128302314609, NULL, 0, 5, '\x22c3854106ad835752fc4fa07e511a4e', '\x22c38541ce44c3960c22dcf5d2692681', 'third', 'bot', '\xa6005022c3854106ad835752fc4fa07e511a4e018204a2005022c38541ce44c3960c22dcf5d26926810163626f7402a30068696e2d686f757365016473686f70026463686174031b000e5f05d387c47105815022c38541a1afb90e2e215beda8c6ac90065022c38541ce44c3960c22dcf5d2692681');
INSERT INTO albums.reviews VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045128307085417, 4045128307115094, 1, 1, '\x22c38541f7b97cf2817638c5b704b109', '\x22c38541ebc9aaa155f4a94a4e081212', 'third', '', '\xa5005022c38541f7b97cf2817638c5b704b109018200a1005022c38541ebc9aaa155f4a94a4e08121202a30068696e2d686f757365016473686f70026463686174031b000e5f05d3d0906904a30063626f740163776879021b000e5f05d3d10456');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, -8210453592265616092, 1798728317302755, NULL, 0, 4, '\xbebb051df179ef6436542869fa42160f', '\xbebb051d162bbe74834cd5bb51911085', 'acme', 'bot', '\xa50050bebb051df179ef6436542869fa42160f018203a20050bebb051d162bbe74834cd5bb519110850163626f7402a300687768617473617070016473686f700268726573746f726564031b000663ef126677e30650bebb051d162bbe74834cd5bb51911085');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798728318880018, NULL, 0, 1, '\x376f041edb717ae064387c4039fc957d', '\x376f041e097412fe0a4ccb6252bd1a0d', 'acme', '', '\xa40050376f041edb717ae064387c4039fc957d018200a10050376f041e097412fe0a4ccb6252bd1a0d02a300687768617473617070016473686f70026463686174031b000663ef127e8912');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798728317768342, 1798728318930957, 1, 2, '\x376f041e94e9a9a18b24fb8cb31c14ca', '\x376f041efc7805deca38f4910b4291d9', 'acme', '', '\xa50050376f041e94e9a9a18b24fb8cb31c14ca018201a10050376f041efc7805deca38f4910b4291d902a300687768617473617070016473686f70026463686174031b000663ef126d929604a201696c6f6f6b6564206174021b000663ef127f500d');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, -8364113990130964624, 1798728319178965, NULL, 0, 3, '\x054bd266965c67724b4380d1b9d4cca5', '\x054bd26681853dbf192faab80cdc846f', 'acme', 'bot', '\xa50050054bd266965c67724b4380d1b9d4cca5018202a20050054bd26681853dbf192faab80cdc846f0163626f7402a300687768617473617070016473686f70026876616e6973686564031b000663ef128318d50650054bd26681853dbf192faab80cdc846f');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, 6197206012129562410, 1798728319379478, 1798728319398681, 1, 3, '\x4f76f4c432a371c2392a87fdb05080d8', '\x4f76f4c4c4200ad4d4a5d395bafe5d85', 'acme', 'bot', '\xa600504f76f4c432a371c2392a87fdb05080d8018202a200504f76f4c4c4200ad4d4a5d395bafe5d850163626f7402a300687768617473617070016473686f7002696469736d6973736564031b000663ef1286281604a201696c6f6f6b6564206174021b000663ef1286731906504f76f4c4c4200ad4d4a5d395bafe5d85');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, -2767683042882566134, 1798728321210934, 1798728321452705, 1, 3, '\x9662dae54d364497ca2121119b1b4805', '\x9662dae58c012a39e48cd4319e98beff', 'acme', 'bot', '\xa600509662dae54d364497ca2121119b1b4805018202a200509662dae58c012a39e48cd4319e98beff0163626f7402a300687768617473617070016473686f70026872656c6561736564031b000663ef12a21a3604a30063626f7401696c6f6f6b6564206174021b000663ef12a5caa106509662dae58c012a39e48cd4319e98beff');


--
-- Data for Name: scrubs; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.scrubs VALUES (1, 1, 0);


--
-- Data for Name: settings_head; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.settings_head VALUES (1, 4045128313179793);


--
-- Data for Name: shared_watermark; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.shared_watermark VALUES (1, '\xa5001b000663ef12a2a763011b000663ef12a267ed021b000663ef12626b3f031b000663ef15f5f23f04f4');


--
-- Data for Name: source_watermarks; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.source_watermarks VALUES ('acme', 'polled', '\xa5001b000663ef12a2a763011b000663ef12a2a763021b000663ef12626b3f031b000663ef15f5f23f04f4');
INSERT INTO albums.source_watermarks VALUES ('acme', 'bot', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('acme', 'line', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'evolution', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'evolution-refusing', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'generic', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'generic-busy', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'twilio', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('other', 'bot', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('other', 'line', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('other', 'wa', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'evolution', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'generic', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'meta', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'twilio', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'waha', '\xa5001b000663ef126babb4011b000663ef126babb4021b000663ef12626b3f031b000663ef15f5f23f04f5');
INSERT INTO albums.source_watermarks VALUES ('acme', 'wa', '\xa5001b000663ef127e4e20011b000663ef127e4e20021b000663ef12626b3f031b000663ef15f5f23f04f5');


--
-- Data for Name: stored_workspaces; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.stored_workspaces VALUES (4045128307933201, 4045128307934341, 0, 0, 0, 'fourth', '\x0a06666f75727468109180f69edde0970722ec0868e61d73bbfd3e1e9efcfa33a604619805141013929ddaa7ade24e871e555ac973f4974133698abe96621151ab3439152bca5fa2605bba40c04550f04124ad43a01332a074f8eb9ff0d2a00a3ba34be58b8eb1d53b8f5c3000e18d58f25450fb1038b289facd580e97b56a29f7fae5b3d5dcec3494164d6677dd121e1bfc810caac8b82ee21182eac52e69510efd044d53db0425f6c53eedbc38c534d4f96db8400ec43b6ca13503e9182c175d135ffcf1cd1e9a74a10a5cfb638c29fdbc47abb02f99f7c089ef2dde8e93e0a9b96fd8b5168a8af9661cdbb5a9e6bf11a098a5903d3e052b30f270a76ebfadc8eb60dcdfcfc6b6e722cf112797924d40d4d957a4c1e251ff146049613f4aac2bb79ce6c18dc2d16fe9ce057418727b9a573fa1faae8c6591470c72386f6b97abced86ee28089d279be96737c9d397b0171edb5cffdef853c32a72c5420b04872e0ece016fa20751ac0ece5ef6070552b5ad4566e7f820a0731b365611b4deda0b601460c58d678ac3111bd8ceeec78ab09e9d416ba4ce57436e6e18e8c08ad0b972abb96a939fe55985d523b65e85cbed2f238fdddda6ca62e09be7713d402c503a5f0239d784fb5c25407124d64b3767fc624e8c67b7c5611cd3f83e1f2153fb10ccc3b7902bbb29fb497f6d4f93db8c6d694d49c65fbb96dc35db819da91fb9b00f73b0470472b23183fe2bf47d89eefec9cbe8ef9786188cbd74fa00bc1b25bccdd2f30f2cfbd409779d09c8c70ba33de98f7a6dbb932e7c4e4fb55eb46bcda195832a148f66df88b5cf09c2b81739c49876418055a887b1a4109fb4d4b964746415865dbcaaf16fc9c5129e379d32c210b4a871b86e5b13771dd11e1fe285f3103ca6d7dc2c38b47c2732ae34bf301def04a418b2c0895e489ff76ead449951c319c4cc61799bea4e5bd3b0f5c7478dfda0e6c47ce5dbb62871ff5d410c6f3a0f9336a045dc3f656564f30a1aee3ad6da802443e5d343979253ea62ec96702bef032abcf20e3adf4be3170f934040e796399c7f4019f43b005d6bf327e8fa429477caa6dc3db07a341de09d9a3efb9e1dc3a014fe2ebf1dd55a06208dc414e7acc856bd1ebee25151c66ed5c2b2785e00855f4d6a29df9a538e01808ada2b6d81511f45e42d84bdb6f97bb57e3fa308e54dd137984cebad1ce747e22bd1e6324436a676d0d650baf3e5b550debb1ddd3dd6afb22f74cd3d0ce913f18ea4799c0958bbe99297f25fecce5a989676f5864371ff26bf0f13064c4f2855f13f9cfbbfd290b0aab72fbb5bf51ba0a0bad4052c873b90e44126cf7d10134774c7798de8e7fe38eaf34c70bbdae24c1302dca98107d998f6c4fd08c7f3d05696a360177cefbd758c3ba0a0dc0c8e082c354b19cd3a0093efd1fbbc7faf10c0d68701b619b9811d405e67110293b5949b20d1c7721edb8dbfcf7c1873aacf157d29dc1621712c0771af1e0fb3bfeff48ceb0525d46c3ee5cac579941f9595e062e571c5988f6252680e338893ec8a2704b403637ff2fd72ad5ff34021e190b7d113424b9e43b99e068fe65fdff9b33b52d5bd12e1de4de1189262d1e26403714362ac40668e61d73bbfd3e1e51ad4a8579a6a2b4b17dcd192221995dbe3b4fccfc60506acc209ebe8c1a67be3170de0bb3b40bdac745906f979b263717c6afa092b8818ae8754e96dfe12662faacfe3206368e76160911cb04e581b676bf45fe7f79ee24902c1d8a97271d16c3aede5fe87ffcdacb9d2350eb825e3d5a28953418574e43187c41c6a948a253b3ea8a1da372e290a5328492589c1e96f9df06475a162326ca756f4c707755a14004747ea94955991c323b17c9ecb655457ba2ba07010e524f5c4ddf8b2d08c8c4bb035ffb92a5351e6216cc892512833676d48db7a79b08d2343dabd79f19d7194ef4b39290edecd1c72722c1bee855f6b74d7207c5ff50386613a7387085b28e964d6c2ec43a14fd6f47c8b8a4db0badf2c5c43d981666cc289def57153453e3028669056bfa81ee00ef701a9f6e62926a7d96b036c9dc0773065311a254b28f927e89729431bf61dcb37a63a3aed02b48b846fbfe0ed95d549dfb31133cfb80e7edaf1f72950d43cf701244f450faf839b8f1f696842aeb75f5146837eb4457b806443e8d079170b187c81d30b87c7753da580c89f51a48d6f1c3eea74e46c391cf0cc2e40a67c51cdb727253ff52307157f629183eaee51e4270c53a08a545bf4a0cdff8eb59bbb6b67c63be2e31b7274cf6b4617c7a433772d09acb6aa8b0049346b6b690d8a5edbd849567a82abc0cdb34eec3ad600aa4df5cee178ef49d0d16ce2245c0cb8e369992866341e5cce2f6cb9ee5734b91b8f724f21037716d42dbcac87fa36a06fe07e0e37a24d29e22431f3a6cf46d136bde512b8cda9a2016d09e10fcbedd4a1ac69e232c3b05fe8636786ef1e8333aff0e4f4870fe06e5f221c8da2950695e70d1829d6e746f8de27ff75ef3d9626ef9d31ffc6b9489a318b3975cd074082a1efc6cb37061cd3974f3de4a585ee4b6d72f2037381c89eebf2f1a99ecfe298a8f28ffa5d4c460428655df7f26755dc9e2d6dca3beffb8159dfa418b49f9b811ff99bc8bd4bca250e81e4cfeb68647f5db4bf7eaaadbfe1e00deb4aab5140eac59dc0243c0e685898805aa67fb17972598ca88c1ab8222b09157ab501893b8e2a28646e8a8642e1620995b0ce089bcded270293fd4977c19a8be250855457ac92c5082995d84aceccc6da98b7eed9bd7681178');
INSERT INTO albums.stored_workspaces VALUES (4045128307895741, 4045128313179793, 4045128307895741, -4506182101249343965, 0, 'deleted', '\x0a0764656c6574656410bddbf39edde0970718bddbf39edde0970730bddbf39edde09707');


--
-- Data for Name: threads; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.threads VALUES (4045128301551445, '\x22c38541d266187f4c92a79e8e3f98ee', '\x22c385415fc6cfd636ae76be92e47080', 0, 0);
INSERT INTO albums.threads VALUES (4045128301963624, '\x22c38541d266187f4c92a79e8e3f98ee', '\x22c3854181d53148efc6b05c3ec45da4', 0, 0);
INSERT INTO albums.threads VALUES (4045128302358825, '\x22c38541d266187f4c92a79e8e3f98ee', '\x22c38541120dde6e6898f18031cba6c6', 0, 0);
INSERT INTO albums.threads VALUES (4045128304944622, '\x22c38541d266187f4c92a79e8e3f98ee', '\x22c385416ff4d0fe9654b9d40f2d8d74', 0, 0);
INSERT INTO albums.threads VALUES (0, '\x6d9f4fd1600f42062423d70e4d7b5c3e', '\x6d9f4fd1600f42062423d70e4d7b5c3e', 1772355603000000, 4045128309417559);


--
-- Data for Name: tombstones; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.tombstones VALUES ('\x22c38541326c8676e3f6974ce4987346', 'third', 1, NULL);
INSERT INTO albums.tombstones VALUES ('\x13e7bc096d44f76e1b26ef8100a2cca4', 'acme', 1, NULL);
INSERT INTO albums.tombstones VALUES ('\x13e7bc09ecaaee1c76e0bf4195221bfa', 'acme', 1, NULL);


--
-- Data for Name: turns; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.turns VALUES (-8164623290867449856, 3183472123270326470, 2636722697171661753, 4045128300721969, 4045131901282253, 0, NULL, NULL, 3, 2, '\xe6b38a314f97952abdaffb473fa5cc2d', '\xe6b38a31fbdff58e462636bde49213dc', 'other', 'bot', '\xad00656f746865720163626f7402a300687768617473617070016473686f700264636861740350e6b38a31fbdff58e462636bde49213dc0450e6b38a31fbdff58e462636bde49213dc056277610682a70050e6b38a314f97952abdaffb473fa5cc2d011b000e5f05d36f7731021b000e5f05d36f7730031b000e5f05d370267304190334081b000e5f05d37026730a821b000e5f05d36f77301b000e5f05d36f7731a70050e6b38a31eaa6f107dcbf53aac9568af5011b000e5f05d36fc659021b000e5f05d36fc658031b000e5f05d37159f004190597081b000e5f05d37284db0a821b000e5f05d36fc6581b000e5f05d36fc6590703081b000e5f06aa0ba7cd091b000e5f05d37803cd0a1b000e5f05d372e0900ba2000101010ca1001b1389369b5ab0fd72');
INSERT INTO albums.turns VALUES (-8164623290867449856, 3183472123270326470, -8060609175744582104, 4045128301301134, 4045131901500512, 4045128301301134, NULL, NULL, 1, 1, '\x89a97328c9f90faf1d3a0c33a7a8c4d7', '\x89a973287592273ce1c3b7216f235122', 'other', 'bot', '\xae00656f746865720163626f7402a300687768617473617070016473686f70026764656c61796564035089a973287592273ce1c3b7216f235122045089a973287592273ce1c3b7216f235122056277610681a7005089a97328c9f90faf1d3a0c33a7a8c4d7011b000e5f05d3784d8e021b000e5f05d3784d8d031b000e5f05d378c4000419033f081b000e5f05d378c4000a821b000e5f05d3784d8d1b000e5f05d3784d8e0701081b000e5f06aa0efc60091b000e5f05d37b58600a1b000e5f05d37a4aa00ba400010101031b000e5f05d37b5860051b000e5f06aa0efc600ca1001b41d8d3ede04e3c130e6462757379');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045128301535730, NULL, NULL, NULL, NULL, 4, 2, '\x22c38541c90c6d4934f060166b8e505a', '\x22c385415fc6cfd636ae76be92e47080', 'third', 'bot', '\xae006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c385415fc6cfd636ae76be92e47080056767656e657269630682a7005022c38541c90c6d4934f060166b8e505a011b000e5f05d37be1f2021b000e5f05d37be1f1031b000e5f05d37c36d204190624081b000e5f05d37c36d20a821b000e5f05d37be1f11b000e5f05d37be1f2a7005022c385417d77670d95d70f3a79b20448011b000e5f05d37c1f56021b000e5f05d37c1f55031b000e5f05d37cd06e0419038b081b000e5f05d37cd06e0a821b000e5f05d37c1f551b000e5f05d37c1f560704091b000e5f05d381d0a10a1b000e5f05d37e570e0ba2000101010ca1001b657532bfbc92feed0da2001b000e5f05d381a23d01020f6d77686174207761732073656e74');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045128301942875, NULL, NULL, NULL, NULL, 6, 2, '\x22c38541ce44c3960c22dcf5d2692681', '\x22c3854181d53148efc6b05c3ec45da4', 'third', 'bot', '\xaf006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c3854181d53148efc6b05c3ec45da4056767656e657269630682a7005022c38541ce44c3960c22dcf5d2692681011b000e5f05d382185b021b000e5f05d382185a031b000e5f05d3826f0f04190636081b000e5f05d3826f0f0a821b000e5f05d382185a1b000e5f05d382185ba7005022c38541a1afb90e2e215beda8c6ac90011b000e5f05d3826969021b000e5f05d3826968031b000e5f05d382f0660419039d081b000e5f05d382f0660a821b000e5f05d38269681b000e5f05d38269690706091b000e5f05d387c4710a1b000e5f05d38477060ba2000101010ca1001bfe150c3ff015c6570da2001b000e5f05d387a4cb01010e6d77686174207761732073656e740f6d77686174207761732073656e74');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045128302342580, 4045131902699670, 0, NULL, NULL, 3, 2, '\x22c3854177720854e381cb060985a071', '\x22c38541120dde6e6898f18031cba6c6', 'third', 'bot', '\xae006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c38541120dde6e6898f18031cba6c6056767656e657269630682a7005022c3854177720854e381cb060985a071011b000e5f05d38831b4021b000e5f05d38831b3031b000e5f05d38864cd04190636081b000e5f05d38864cd0a821b000e5f05d38831b31b000e5f05d38831b4a7005022c38541a20f047356622899bbe28785011b000e5f05d388712a021b000e5f05d3887129031b000e5f05d388da230419039d081b000e5f05d388da230a821b000e5f05d38871291b000e5f05d388712a0703081b000e5f06aa214896091b000e5f05d38da4960a1b000e5f05d38a60c30ba2000101010ca1001b2c234f9f440ae7090da2001b000e5f05d38de9190100');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045128302730233, NULL, NULL, NULL, NULL, 4, 1, '\x22c38541982564de7303a9e4a595d810', '\x22c385416ff4d0fe9654b9d40f2d8d74', 'third', 'bot', '\xac006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c385416ff4d0fe9654b9d40f2d8d74056767656e657269630681a7005022c38541982564de7303a9e4a595d810011b000e5f05d38e1bf9021b000e5f05d38e1bf8031b000e5f05d3af0eb2041903c7081b000e5f05d3af0eb20a821b000e5f05d38e1bf81b000e5f05d38e1bf90704091b000e5f05d3af94630a1b000e5f05d3af0eb20ba2000101010ca1001b993804c5e940c0a3');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045128304944623, NULL, 4045128304944623, NULL, NULL, 2, 1, '\x22c38541ebc9aaa155f4a94a4e081212', '\x22c385416ff4d0fe9654b9d40f2d8d74', 'third', 'bot', '\xaa006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c385416ff4d0fe9654b9d40f2d8d740681a7005022c38541ebc9aaa155f4a94a4e081212011b000e5f05d3afe5ef021b000e5f05d3afe5ee031b000e5f05d3d10456041903c7081b000e5f05d3d104560a821b000e5f05d3afe5ee1b000e5f05d3afe5ef0702091b000e5f05d3d104560a1b000e5f05d3d1045610a300030163776879021b000e5f05d3d10456');
INSERT INTO albums.turns VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045128308034707, NULL, NULL, NULL, NULL, 4, 1, '\x6d9f4fd1ef712dac65c6c8257d0ff2c3', '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth', 'bot', '\xae0066666f757274680163626f7402a30068696e2d686f757365016473686f7002646368617403506d9f4fd1600f42062423d70e4d7b5c3e04506d9f4fd1600f42062423d70e4d7b5c3e056767656e657269630681a700506d9f4fd1ef712dac65c6c8257d0ff2c3011b000e5f05d3df0c93021b00064bf2b2036640031b000e5f05d3df8a8304190363081b000e5f05d3df8a830a821b00064bf2b20366401b000e5f05d3df0c930704091b000e5f05d3ea40300a1b000e5f05d3e111230ba2000101010ca2001b17428a22ef045ce305f50da2001b000e5f05d3e96ce201020f69416e20616e73776572');
INSERT INTO albums.turns VALUES (5749513084197863424, -972173101348269535, -416486336649705122, 4045128308645126, 4045131909103286, 0, NULL, NULL, 9, 1, '\xbfb7512a0bffb1be3fad4b031fc7eb5d', '\xbfb7512abcc60870e8ae35a29b24bd5f', 'fourth', 'bot', '\xb10066666f757274680163626f7402a3006462757379016473686f700264636861740350bfb7512abcc60870e8ae35a29b24bd5f0450bfb7512abcc60870e8ae35a29b24bd5f056c67656e657269632d627573790681a70050bfb7512a0bffb1be3fad4b031fc7eb5d011b000e5f05d3e85d06021b00064bf2b2036640031b000e5f05d3e8ec160419037a081b000e5f05d3e8ec160a821b00064bf2b20366401b000e5f05d3e85d060709081b000e5f06aa82feb6091b000e5f05d3ef5ab60a1b000e5f05d3ea72b60ba2000101010ca2001b2a4216517006014805f50da2001b000e5f05d3ee90e201030e78197468652070726f766964657220616e737765726564203432390f69416e20616e737765721818a8018158bda300828201a100a300a400782d666f757274682f31352f343034353132383330392d6166356565383336643864396539356439353236313735660119028202784034313634363936333266373263393338633162333532333032326463663331383333393331373133396266636436336538323261613735393231313464316166036a696d6167652f6a706567016a696d6167652f6a70656702608200a10069416e20616e7377657203f50450bfb7512a04fd5e97647aa2445bc18306020003f504f4061b000e5f05d3edc3c8071b1fca4e1e59b33f24080009a1091b000e5f05d3ee2375');
INSERT INTO albums.turns VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045128309130751, NULL, NULL, NULL, NULL, 7, 1, '\x6d9f4fd1f2faaa8ba353377800f8ea76', '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth', 'bot', '\xae0066666f757274680163626f7402a30068696e2d686f757365016473686f7002646368617403506d9f4fd1600f42062423d70e4d7b5c3e04506d9f4fd1600f42062423d70e4d7b5c3e056767656e657269630681a700506d9f4fd1f2faaa8ba353377800f8ea76011b000e5f05d3efc5ff021b00064bf2b212a880031b000e5f05d3f02dc30419038c081b000e5f05d3f02dc30a821b00064bf2b212a8801b000e5f05d3efc5ff0707091b000e5f05d3f7c4240a1b000e5f05d3f1b4630ba2000101000ca4001b7b6ff4a9a7167495011b000e5f05d3f46bd2030104f50e781d61206d656d626572206f6620737461666620616e73776572656420697415f5');
INSERT INTO albums.turns VALUES (6958797248404258816, -972173101348269535, -3168870596266901815, 4045128309674709, NULL, NULL, NULL, NULL, 4, 1, '\xcea5ed3a31b88b81569c7c2b1a38a1d0', '\x0109110682ac77a2dc606b7dcb8b87b0', 'fourth', 'bot', '\xac0066666f757274680163626f7402a3006965766f6c7574696f6e016473686f700277313535353031303040732e77686174736170702e6e657403500109110682ac77a2dc606b7dcb8b87b004500109110682ac77a2dc606b7dcb8b87b0056965766f6c7574696f6e0681a70050cea5ed3a31b88b81569c7c2b1a38a1d0011b000e5f05d3f812d5021b000e5f05d3f812d2031b000e5f05d3f8bf3e041903ab081b000e5f05d3f8bf3e0a821b000e5f05d3f812d21b000e5f05d3f812d50704091b000e5f05d40099370a1b000e5f05d3fa45de0ba2000101010ca1001b673f13ec7c043745');
INSERT INTO albums.turns VALUES (6958797248404258816, -972173101348269535, -3611428374485574687, 4045128310246642, NULL, NULL, NULL, NULL, 4, 1, '\x10d68b06dd8603c61dc333ed11fc0173', '\x10d68b06694f599bed523cb32dd0d2a2', 'fourth', 'bot', '\xac0066666f757274680163626f7402a3006965766f6c7574696f6e016473686f700277313535353031393940732e77686174736170702e6e6574035010d68b06694f599bed523cb32dd0d2a2045010d68b06694f599bed523cb32dd0d2a2056965766f6c7574696f6e0681a7005010d68b06dd8603c61dc333ed11fc0173011b000e5f05d400ccf2021b000e5f05d400ccef031b000e5f05d40137b70419038d081b000e5f05d40137b70a821b000e5f05d400ccef1b000e5f05d400ccf20704091b000e5f05d406b9fe0a1b000e5f05d402be570ba2000101010ca1001b88689319330a74db');
INSERT INTO albums.turns VALUES (6958797248404258816, 9031195499254496488, 438613050745233654, 4045128310654673, NULL, NULL, NULL, NULL, 5, 1, '\xa51b37e6869d6c8205c1129fd13a74ce', '\x6ee13874d6ff9e0887e7c05368269668', 'fourth', 'bot', '\xb00066666f757274680163626f7402a3006965766f6c7574696f6e017773686f704065766f6c7574696f6e2d7265667573696e67027232303040732e77686174736170702e6e657403506ee13874d6ff9e0887e7c0536826966804506ee13874d6ff9e0887e7c05368269668057265766f6c7574696f6e2d7265667573696e670681a70050a51b37e6869d6c8205c1129fd13a74ce011b000e5f05d40706d1021b000e5f05d40706ce031b000e5f05d40773db0419038a081b000e5f05d40773db0a821b000e5f05d40706ce1b000e5f05d40706d10705091b000e5f05d40e15870a1b000e5f05d408fa7b0ba2000101010ca2001ba7f5429f0afa42f905f50da2001b000e5f05d40d1c5f01030e78197468652070726f766964657220616e737765726564203430310f6a4e657665722073656e741818a801815826a300818200a1006a4e657665722073656e7403f50450a51b37e657c0b31a853220040b2e5a29020003f404f4061b000e5f05d40d00bf071b7e3821b7bb1aefa4080309a0');
INSERT INTO albums.turns VALUES (8883341473543094272, 474493762594999637, -1891343863465747779, 4045128311067403, NULL, NULL, NULL, NULL, 4, 1, '\x93f36912fece59ad8b8b5f46f5f26c9c', '\x93f36912c9df5b270fd4591ff350ef99', 'fourth', 'bot', '\xac0066666f757274680163626f7402a300667477696c696f01642b31303002642b323030035093f36912c9df5b270fd4591ff350ef99045093f36912c9df5b270fd4591ff350ef9905667477696c696f0681a7005093f36912fece59ad8b8b5f46f5f26c9c011b000e5f05d40d530b021b000e5f05d40d530a031b000e5f05d40d99e20419030b081b000e5f05d40d99e20a821b000e5f05d40d530a1b000e5f05d40d530b0704091b000e5f05d41316e60a1b000e5f05d40f20820ba2000101010ca1001b0a18723be0a6671b');
INSERT INTO albums.turns VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045128311079406, 4045131909417558, 4045128311079406, NULL, NULL, 8, 1, '\x6d9f4fd1e03643e5f18eaa86338e9b71', '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth', 'bot', '\xaa0066666f757274680163626f7402a30068696e2d686f757365016473686f7002646368617403506d9f4fd1600f42062423d70e4d7b5c3e04506d9f4fd1600f42062423d70e4d7b5c3e056767656e657269630681a800506d9f4fd1e03643e5f18eaa86338e9b71011b000e5f05d40d81ee021b00064bf2b2312d00031b000663ef1263531c04190392081b000663ef1263531c0a821b00064bf2b2312d001b000e5f05d40d81ee0bf50708081b000e5f06aa87ca56091b000663ef1263531c');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -8210453592265616092, 1798728317152081, NULL, NULL, NULL, NULL, 6, 1, '\xbebb051d162bbe74834cd5bb51911085', '\xbebb051d910c0e7d70c57c041b52d159', 'acme', 'bot', '\xaa006461636d650163626f7402a300687768617473617070016473686f700268726573746f7265640350bebb051d910c0e7d70c57c041b52d1590450bebb051d910c0e7d70c57c041b52d159056277610681a70050bebb051d162bbe74834cd5bb51911085011b000663ef12642b51021b000663ef12642b50031b000663ef12645fef04190342081b000663ef12645fef0a821b000663ef12642b501b000663ef12642b510706091b000663ef126677e30a1b000663ef12645fef');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798728317591930, NULL, NULL, NULL, NULL, 4, 1, '\x376f041ee4d090147a4f81df0def956a', '\x376f041ec9a16f35f1ad1d10463121f4', 'acme', 'bot', '\xac006461636d650163626f7402a300687768617473617070016473686f700264636861740350376f041ec9a16f35f1ad1d10463121f40450376f041ec9a16f35f1ad1d10463121f4056277610681a70050376f041ee4d090147a4f81df0def956a011b000663ef126ae17a021b000663ef126ae178031b000663ef126be7c404190a02081b000663ef126c90540a821b000663ef126b3c851b000663ef126b3c860704091b000663ef126d28a00a1b000663ef126c90540ba2000101010ca1001b7d6cdf461f3acca5');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -8100757555913222519, 1798728318941946, NULL, NULL, NULL, NULL, 5, 1, '\xb927caff65e613b7f3f8cb2cc856baa9', '\xb927caff0520b172d0184223c70aa979', 'acme', 'bot', '\xad006461636d650163626f7402a300687768617473617070016473686f700264646561640350b927caff0520b172d0184223c70aa9790450b927caff0520b172d0184223c70aa979056277610681a70050b927caff65e613b7f3f8cb2cc856baa9011b000663ef127f7afa021b000663ef127f7af9031b000663ef127fd8dc0419058f081b000663ef12805bee0a821b000663ef127f7af91b000663ef127f7afa0705091b000663ef128136c00a1b000663ef12805bee0ba2000101010ca1001b7f001d094e6ec19d0e676e6f2066696c65');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -8364113990130964624, 1798728319071858, NULL, NULL, NULL, NULL, 6, 1, '\x054bd26681853dbf192faab80cdc846f', '\x054bd26605beec7ef866470a213b1d8e', 'acme', 'bot', '\xad006461636d650163626f7402a300687768617473617070016473686f70026876616e69736865640350054bd26605beec7ef866470a213b1d8e0450054bd26605beec7ef866470a213b1d8e056277610681a70050054bd26681853dbf192faab80cdc846f011b000663ef12817672021b000663ef12817671031b000663ef1281d83604190342081b000663ef1281d8360a821b000663ef128176711b000663ef128176720706091b000663ef128318d50a1b000663ef1281d8360ba30001010102010ca1001b392385b64c876bbc0e71746865206c656173652072616e206f7574');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, 6197206012129562410, 1798728319208293, NULL, NULL, NULL, NULL, 7, 1, '\x4f76f4c4c4200ad4d4a5d395bafe5d85', '\x4f76f4c46417074b8c981f0953b1c1c9', 'acme', 'bot', '\xad006461636d650163626f7402a300687768617473617070016473686f7002696469736d697373656403504f76f4c46417074b8c981f0953b1c1c904504f76f4c46417074b8c981f0953b1c1c9056277610681a700504f76f4c4c4200ad4d4a5d395bafe5d85011b000663ef12838b65021b000663ef12838b64031b000663ef1283af3804190347081b000663ef1283af380a821b000663ef12838b641b000663ef12838b650707091b000663ef128673190a1b000663ef1283af380ba30001010102010ca1001b80ef411f9bd7541e0e71746865206c656173652072616e206f7574');
INSERT INTO albums.turns VALUES (-2531714981103271936, 4054541574312662116, 4069787822331965034, 1798728319961239, NULL, NULL, NULL, NULL, 4, 1, '\x203d77342ffe3d640c5142e95538d5ab', '\x203d7734f1270a445beb68a0246caf41', 'acme', 'bot', '\xac006461636d650163626f7402a3006c74656c656772616d2d626f740164343234320261370350203d7734f1270a445beb68a0246caf410450203d7734f1270a445beb68a0246caf410566706f6c6c65640681a70050203d77342ffe3d640c5142e95538d5ab011b000663ef128f0897021b00064bf2b1f42400031b000663ef129fce1504190675081b000663ef129fce150a821b00064bf2b1f424001b000663ef128f08970704091b000663ef12a03cda0a1b000663ef129fce150ba2000101010ca1001b71c32007fef1f210');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -8578849400526709576, 1798728321268291, 4954488321331949, 1798728321268291, NULL, NULL, 1, 1, '\xbff35c4ad72fd6b710f4e8dd14f50fbf', '\xbff35c4ac44f9de918c28127b7d64f26', 'acme', 'bot', '\xaa006461636d650163626f7402a300687768617473617070016473686f70026770656e64696e670350bff35c4ac44f9de918c28127b7d64f260450bff35c4ac44f9de918c28127b7d64f26056277610681a80050bff35c4ad72fd6b710f4e8dd14f50fbf011b000663ef12a2fa43021b000663ef12a2fa42031b000663ef12a3f2ed0419059c078150bff35c4ad7e77859fadcb2dde4003cc4081b00119a14b46fd2ed0a821b000663ef12a2fa421b000663ef12a2fa430701081b00119a14b46fd2ed091b000663ef12a3f2ed');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, 1202553269360890154, 1798728321257573, NULL, 1798728321257573, NULL, NULL, 0, 1, '\xd82afb0395e9eb47d0a3cfa2a2d7ad25', '\xd82afb036a24fc444029ae3a96225dce', 'acme', 'bot', '\xa9006461636d650163626f7402a300687768617473617070016473686f70026a636f6c6c656374696e670350d82afb036a24fc444029ae3a96225dce0450d82afb036a24fc444029ae3a96225dce056277610681a70050d82afb0395e9eb47d0a3cfa2a2d7ad25011b000663ef12a2d065021b000663ef12a2d064031b000663ef12a3f2ed04190340081b000663ef12a3f2ed0a821b000663ef12a2d0641b000663ef12a2d0650700091b000663ef12a3f2ed');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -2767683042882566134, 1798728321125548, NULL, 1798728321125548, NULL, NULL, 2, 1, '\x9662dae58c012a39e48cd4319e98beff', '\x9662dae56bc29722c7945833267a57bc', 'acme', 'bot', '\xad006461636d650163626f7402a300687768617473617070016473686f70026872656c656173656403509662dae56bc29722c7945833267a57bc04509662dae56bc29722c7945833267a57bc056277610681a700509662dae58c012a39e48cd4319e98beff011b000663ef12a0ccac021b000663ef12a0ccab031b000663ef12a1266a04190342081b000663ef12a1266a0a821b000663ef12a0ccab1b000663ef12a0ccac0702091b000663ef12a5caa10a1b000663ef12a5caa10ba300010100051b000663ef12a5caa10ca1001be6f58918d8191f4d0e71746865206c656173652072616e206f7574');


--
-- Data for Name: workspaces; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.workspaces VALUES ('other', 4045128301331456, 0, 7072423501191886064, 0);
INSERT INTO albums.workspaces VALUES ('third', 4045128307682482, 0, 7395725465613586160, 0);
INSERT INTO albums.workspaces VALUES ('fourth', 4045128311085539, 0, 8677980781054906014, 2246399993988806);
INSERT INTO albums.workspaces VALUES ('acme', 1798728321424897, 0, 1798728317298285, 0);


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake._sqlx_migrations VALUES (1, 'initial', '2098-03-08 14:45:00.185218+00', true, '\xcc10da0ca8c7a00604fe66e0ae180a9eb34a4f32b9c84b4e303bda61b71fc14dda921685b40d3d0dbc5f479f64941c8b', 77529625);
INSERT INTO intake._sqlx_migrations VALUES (2, 'format 2', '2098-03-08 14:45:00.264498+00', true, '\x60b8e604f4489e55e1a0e5838bb155762314b8b4630ab1f3ca012dd31f15aac330a7b4ad792f7004c1514d793d6fc5e6', 60369683);
INSERT INTO intake._sqlx_migrations VALUES (3, 'format 3', '2098-03-08 14:45:00.32617+00', true, '\x3835f4e10101dff732c48065f858ae366f416f6681292d0e9bc1a8e1dc6b4623ea291d81f6c9e341903f2d5c13bc69c9', 163730490);


--
-- Data for Name: addresses; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.addresses VALUES ('\x8b05783d62b0ef05b9dfde2057df050b', '\x5a0cc6df870d50098792d74309561f69');
INSERT INTO intake.addresses VALUES ('\x0109110682ac77a2dc606b7dcb8b87b0', '\xc5aa8598abe118d397727e3c06cf1402');
INSERT INTO intake.addresses VALUES ('\x6e99e681259ad46ecdd73abc64f68392', '\xc5aa8598abe118d397727e3c06cf1402');
INSERT INTO intake.addresses VALUES ('\x10d68b06694f599bed523cb32dd0d2a2', '\x0d3bc47e095a278656cf4459e5774d5e');
INSERT INTO intake.addresses VALUES ('\x6ee13874d6ff9e0887e7c05368269668', '\x44f085574ea7617fdd967b43d288494b');


--
-- Data for Name: copies; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.copies VALUES ('\x203d7734a6800b3b08f8dd3f47287186', '\x203d773485764c7b70ba0baccd49e169');


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.deliveries VALUES (4045128307626179, 0, '\x6c408c753cc4d691d92a04b74dee8b949f52eda813b691b7', 'third', 'evolution', '\xa3006965766f6c7574696f6e011b000e5f05d3d8d0c30381a400508b05783d62b0ef05b9dfde2057df050b011b6ea1eb3ad90f082f02506c408c753cc4d691d92a04b74dee8b94038207a0', '\x28b52ffd2101bf0d030043830bf5e6262ad89b2a81e4700a3814fea9282a0ba69ee076cc3f2c7f14f1ff507bc3f38741a82fbca980fcbde277721211fc83c09363e27c5da0df4fe323047d9f82501b98c2861c89e3c94f64c37488a3ceacf523c16a656bae6039a0b9d63e', 4045128307626179);
INSERT INTO intake.deliveries VALUES (4045128310246639, 0, '\xcea5ed3a2958c42dd232dfd880700e09b5fcf435063bd929', 'fourth', 'evolution', '\xa3006965766f6c7574696f6e011b000e5f05d400ccef0381a4005010d68b06694f599bed523cb32dd0d2a2013b5aa9f1fcc2708cc7025010d68b0699668dc2313703e8034c8be5038200a0', '\x28b52ffd2101ce3d030023c40e4f6e68bdb9890af6a64a20399c02fa847f2a8aca82a9274f9e9ea880b59be193ad579a73ae373c7f1884fac29b0a6e4c9f8df985646faaf89d9c040efc63ba0f81901cb72fb64658fd917c3f01a407b7f1c8df3335d913419a6f2190c075ba1c7c716013', 4045128310246639);
INSERT INTO intake.deliveries VALUES (1798555515088395, 1, '\xf5b8cda5ec88fbd7dc8e35a0981e3072cd7f3f3999fdbfdc', 'acme', 'bot', '\xa40063626f74011b000663c6d695ee0b028202a1007824666f72776172645f75726c20616e737765726564203530322042616420476174657761790381a40050f5b8cda56eee3ada62a7e0306a24882b013b7fb8c90be9db8e920250f5b8cda5ec88fbd7dc8e35a0981e3072038200a0', '\x28b52ffd2101b56d0200a382084f2aa5b5489a36a48df00f4fd2268aca06f8ab7c4d55f8a182c3292a9ccef9dabd750efc79bc01375043de8e306d2400e17d85dfa9e5e9a887ee01cad8763979512b3b6c6dedea5e4114', 1798555515088395);
INSERT INTO intake.deliveries VALUES (1798728319412407, 0, '\x376f041e347b535c16f553904e2a663572a56e58692689b9', 'acme', 'wa', '\xa300627761011b000663ef1286a8b70381a40050376f041ec9a16f35f1ad1d10463121f4013b489dc44445aecf360250376f041e347b535c16f553904e2a6635038201a0', '\x28b52ffd6101280055030003c30a4f28ad515aa936a3a8a082c329aa728a2c5a4ce0a0654329a55419d8987fe833ff07069d44057b53374e0217fc17606683a6752bb187f866885dcb21450e209e7318f4c435ebbb5a391ec3812ce12854bca029af776d6b78067d8cfd6f0ba20e03571505965c64', 1798728319412407);
INSERT INTO intake.deliveries VALUES (1798728319431867, 0, '\x376f041e4a2f2281dfc78b004175eb75e48740bcf9c7edf1', 'acme', 'wa', '\xa300627761011b000663ef1286f4bb0382a30050376f041ec9a16f35f1ad1d10463121f40250376f041e4a2f2281dfc78b004175eb75038202a0a30050376f041ec9a16f35f1ad1d10463121f40250376f041e9a005b8976ac14f6d1fdf6b4038202a0', '\x28b52ffd6101b800e50300f3820a4f2ca0b44669ad535ea5ba0416a784ff29f8f444052c0a83c3295faf029b3368633e05a382bda91b27011efc0882a83496d0451f1aac313b8f012e813eb3f4fa913c702f87c74df2e1bb1af95dee415d3ec330d48af31cf3076c105ca8530c3a7d4188ccd6129c47e98e0c4c8d8d6f0b341e06002a0a29f9f7', 1798728319431867);
INSERT INTO intake.deliveries VALUES (1798728319444895, 0, '\x23bf08ed29b5b1662f271480a5fcf21d0eaab1dfc5a47186', 'acme', 'wa', '\xa300627761011b000663ef1287279f0381a20050376f041ec9a16f35f1ad1d10463121f4038204a1006c6d6573736167652e72656164', '\x28b52ffd2101a9f50100a381054f6e4c92d21aa5b54e7995ea61d4939ba8606feac6490dfc1df9b4b39d5a62eda03ef70993dcc9683cdb39338d103bde164e0a063457d422724e01', 1798728319444895);
INSERT INTO intake.deliveries VALUES (1798728319466037, 0, '\x376f041ef62d7b8dc1e8b734b419df9c3b3b6fd409b4cc15', 'acme', 'wa', '\xa300627761011b000663ef12877a350381a40050376f041ec9a16f35f1ad1d10463121f4013b489dc44445aecf360250376f041ef62d7b8dc1e8b734b419df9c038203a0', '\x28b52ffd210100010000', 1798728319466037);
INSERT INTO intake.deliveries VALUES (1798728321102837, 1, '\xf710f5ae68b354e48569d0f3304c1e8d9121583350036b9a', 'acme', 'wa', '\xa400627761011b000663ef12a073f5028201a100783774686520626f6479206973206e6f74204a534f4e3a206578706563746564206964656e74206174206c696e65203120636f6c756d6e20320381a1038205a100783774686520626f6479206973206e6f74204a534f4e3a206578706563746564206964656e74206174206c696e65203120636f6c756d6e2032', '\x28b52ffd2101084100006e6f74204a534f4e', 1798728321102837);
INSERT INTO intake.deliveries VALUES (1798728321113463, 1, '\xcfc81df9208a9f136c6993cab5fc84abbcb3f4af9be141aa', 'acme', 'wa', '\xa400627761011b000663ef12a09d77028200a1007870697420776173207369676e656420617420323032362d31322d33315431333a34353a32312e3131303333355a20616e642063616d6520617420323032362d31322d33315431343a34353a32312e3131313439355a2c207768696368206973206f75747369646520746f6c6572616e63650381a40050cfc81df92822e272f2a6ecfce2b48893013b489dc44445aecf360250cfc81df9208a9f136c6993cab5fc84ab038205a1007870697420776173207369676e656420617420323032362d31322d33315431333a34353a32312e3131303333355a20616e642063616d6520617420323032362d31322d33315431343a34353a32312e3131313439355a2c207768696368206973206f75747369646520746f6c6572616e6365', '\x28b52ffd61012400fd02007342084f28ad515aeb9457a9b6d4ded0a082c329aad2e60cda387922875351c1ded48d9316fc947991350a62626d61715d325c4e9300cc6960c42d46f9ad1b0ac626d85aab4c835634c50225be766e6e0dd7a0c10d236e0f4320158594fc6c', 1798728321113463);
INSERT INTO intake.deliveries VALUES (1798728321299158, 0, '\x203d7734ab7b497e13d0177940b69892103b52d148bbf63f', 'acme', 'bot', '\xa30063626f74011b000663ef12a372d60381a40050203d7734f1270a445beb68a0246caf41013b05b6326f42f1162f0250203d7734ab7b497e13d0177940b69892038200a0', '\x28b52ffd2101a6250200d3c1054f2ca5756ae823ad6e6a5bf8a182c3292a9ccef9dabd770ffc6abc0128b04d8de58a1aa6a10400fe7d55a9536bd2218aeed1cad8d63339552b33b665ed02596919', 1798728321299158);
INSERT INTO intake.deliveries VALUES (1798728321346522, 0, '\x203d7734c2e3720572a5e32ef2f06bf0542df5d41a180727', 'acme', 'bot', '\xa30063626f74011b000663ef12a42bda0381a40050203d7734f1270a445beb68a0246caf41013b05b6326f42f1162f0250203d7734c2e3720572a5e32ef2f06bf0038200a0', '\x28b52ffd2101ad3d02003302074f2ea5d504fa7adfdb4c0d7da4d5ddc20f151c4e51e174ced7eebd030efc71bc012f50236f4798361380e8f71556a796a5c308ba473a631bcee45ead0cb145b53b75054e', 1798728321346522);
INSERT INTO intake.deliveries VALUES (1798728321373882, 0, '\x203d773485764c7b70ba0baccd49e1695aafc29409d389c3', 'acme', 'bot', '\xa30063626f74011b000663ef12a496ba0381a40050203d7734f1270a445beb68a0246caf41013b05b6326f42f1162f0250203d773485764c7b70ba0baccd49e169038200a0', '\x28b52ffd61011f008d0300e3030d4f30a5f5e64f05833d5cd5395fbbf79e9afac2a82dfc50c1e11415ee66ea176f7609248753401f139514935349faa727b2bc711214fce3bc019f79d38c404259b7142c81fdebf53f09b91d474966788583db8fab9bc2c857320db50594a5ab17c08438c2519f8fff04537009c127', 1798728321373882);
INSERT INTO intake.deliveries VALUES (1798728325916944, 0, '\x376f041e5597510b9d4b05a9d52d64af3e4b4f466c13e196', 'acme', 'wa', '\xa300627761011b000663ef12e9e9100381a40050376f041ec9a16f35f1ad1d10463121f4013b489dc44445aecf360250376f041e5597510b9d4b05a9d52d64af038201a0', '\x28b52ffd610128004d030003830a4f28ad515aa936a3a8a082c329aa9218f443aaa0cdef0d6d803e1bf30f7de60f5a0d9d44057b53374e0217fc17606683a6752bb187f866885dcb21450e209e7318f4c435ebbb5a391ec3812ce12854bca029af776d6b78067d8cfd6f0ba20e03571505965c64', 1798728325916944);
INSERT INTO intake.deliveries VALUES (1798728325928042, 0, '\x1c05436b3868ffc5c2c4f9129bf564a46c81a3d61fff9cfc', 'acme', 'wa', '\xa300627761011b000663ef12ea146a0381a400501c05436b7ab24ce431f8bab019796841013b489dc44445aecf3602501c05436b3868ffc5c2c4f9129bf564a4038203a0', '\x28b52ffd210100010000', 1798728325928042);


--
-- Data for Name: downloads; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.downloads VALUES ('\xbff35c4ad7e77859fadcb2dde4003cc434abc6c8b63a9bc2', 'acme', -2259455042398769354, 1798728326383158, 3, '', NULL, NULL, 3210435715735483295);
INSERT INTO intake.downloads VALUES ('\xdcc049abf427fd17899bd1c73044835034abc6c8b63a9bc2', 'acme', -2259455042398769354, 1798728337890542, 0, '', 'acme/06/1798728325-0be34954ea59ed860e14b6df', NULL, 199204034744059800);


--
-- Data for Name: failed_replies; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: failure_runs; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.failure_runs VALUES (4045128311066347, 4045128311066353, 1, '\xa51b37e657c0b31a853220040b2e5a29', 'fourth', 'evolution-refusing', 'replies', 'refused');
INSERT INTO intake.failure_runs VALUES (1798728318969515, 1798728323829120, 2, '\xbff35c4ad7e77859fadcb2dde4003cc4', 'acme', 'wa', 'files', 'unreachable');


--
-- Data for Name: forgotten_files; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.forgotten_files VALUES (1, 0);


--
-- Data for Name: forwards; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.forwards VALUES ('\x203d7734c2e3720572a5e32ef2f06bf0542df5d41a180727', 'acme', 'bot', 1218443083603814278, 1798728321346522, NULL, 0, NULL, 1798728321346522, 0);
INSERT INTO intake.forwards VALUES ('\x203d773485764c7b70ba0baccd49e1695aafc29409d389c3', 'acme', 'bot', -6178989726461157805, 1798728321373882, 1798728326790232, 3, 'forward_url answered 502 Bad Gateway', 1798728321373882, 0);
INSERT INTO intake.forwards VALUES ('\x203d7734ab7b497e13d0177940b69892103b52d148bbf63f', 'acme', 'bot', 1218443083603814278, 1798728321299158, 1798728326664325, 3, 'forward_url answered 502 Bad Gateway', 1798728321299158, 0);


--
-- Data for Name: gaps; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.gaps VALUES (1798555515033948, 1798728317014800, NULL, NULL, 0, 1, 1, 'acme', 'bot');
INSERT INTO intake.gaps VALUES (1798555515033948, 1798728317014800, NULL, NULL, 0, 1, 1, 'acme', 'line');
INSERT INTO intake.gaps VALUES (1798555515033948, 1798728317014800, NULL, NULL, 0, 1, 1, 'acme', 'polled');
INSERT INTO intake.gaps VALUES (1798555515033948, 1798728317014800, NULL, NULL, 0, 1, 1, 'acme', 'wa');


--
-- Data for Name: gateway_accounts; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.gateway_accounts VALUES ('\x6c408c751745883c0fdea51bf5b1aff5', 'third', 'evolution', '\x73686f70', '\x73686f70');
INSERT INTO intake.gateway_accounts VALUES ('\xcea5ed3a08d8497222e27200f43da8a8', 'fourth', 'evolution', '\x73686f70', '\x73686f70');
INSERT INTO intake.gateway_accounts VALUES ('\xa51b37e67ce6473e000fbca56f3bcd74', 'fourth', 'evolution-refusing', '\x73686f70', '\x73686f704065766f6c7574696f6e2d7265667573696e67');


--
-- Data for Name: heartbeat; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.heartbeat VALUES (1, 1798728324367894);


--
-- Data for Name: history; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.history VALUES (1, 4045128311445264, NULL, '17053 5 756', '1798728315.216095');


--
-- Data for Name: includes; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: last_deliveries; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.last_deliveries VALUES (4045128300721968, 'other', 'wa');
INSERT INTO intake.last_deliveries VALUES (4045128307144160, 'third', 'generic');
INSERT INTO intake.last_deliveries VALUES (4045128307626179, 'third', 'evolution');
INSERT INTO intake.last_deliveries VALUES (4045128308645125, 'fourth', 'generic-busy');
INSERT INTO intake.last_deliveries VALUES (4045128309674706, 'fourth', 'evolution');
INSERT INTO intake.last_deliveries VALUES (4045128310654670, 'fourth', 'evolution-refusing');
INSERT INTO intake.last_deliveries VALUES (4045128311067402, 'fourth', 'twilio');
INSERT INTO intake.last_deliveries VALUES (1798728317058005, 'fourth', 'generic');
INSERT INTO intake.last_deliveries VALUES (1798728319961238, 'acme', 'polled');
INSERT INTO intake.last_deliveries VALUES (1798728321286852, 'acme', 'line');
INSERT INTO intake.last_deliveries VALUES (1798728321299158, 'acme', 'bot');
INSERT INTO intake.last_deliveries VALUES (1798728325890542, 'acme', 'wa');


--
-- Data for Name: last_outbound; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.last_outbound VALUES (4045128307144160, '\x22c38541d266187f4c92a79e8e3f98ee', 'third');
INSERT INTO intake.last_outbound VALUES (4045128308000000, '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth');
INSERT INTO intake.last_outbound VALUES (1798728319496661, '\x376f041ec9a16f35f1ad1d10463121f4', 'acme');
INSERT INTO intake.last_outbound VALUES (1798728325904936, '\x1c05436b7ab24ce431f8bab019796841', 'acme');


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

INSERT INTO intake.messages VALUES (4045128300721970, 645067421709172784, NULL, 660, 0, '\xe6b38a317daff935fab9166925fdf80a', 'other', 'wa', '\x28b52ffd61019401150800d408a200a4005901237b2273686f707b206f6620637573746f6d2d3630315430393a30303a30307d015818e6b38a317daff935fab9166925fdf80a48f61a9196b764c7021b000e5f05d36f7730038200a001aa0050fbdff58e462636bde49213dc64026402650362776105320200036e041b10b402947652ac8fa6006d0268056406a00878490b0030013130090aa02cfce307c82d67201bf64a60703b3358ae4406cf9b897caf31758100d9a947eb8bd422fd68c80e8b700744038ad1abf6cb35a4db0035b3a3d68c89c14480771da422ffe43a3462cf4fdb14073fe460e9589e3693265a6506c462a8e4cd750f74896b380875c47b768ba2bea1eb701458f22901', 4045128300721968, 0);
INSERT INTO intake.messages VALUES (4045128300742234, 8075269544401059811, NULL, 971, 0, '\xe6b38a31fdc3ad79004064eead024e25', 'other', 'wa', '\x28b52ffd6101cb02d50c0093124016d35cf2ad37ee197fd3ace4f6dc969e7fd29ed692975a5dda32eb53977ad75dfdefd9ccbe9f173721be2a18958cba92def4de92e6f5dbf2eab5f7e6a79846e9e5b6664cf105545f20fcbd61b002a28b8a4b8a4b4a4c01494a6392164197014f44d900882e29ae2830e64bef0574f950450336282902000a04a9890561ae970180a45e482b0f3b5fe6cb64030030d011858e60c702216f2422e4ba32467161c192b4088ef1c28480abe675c363091c9479030801d00b4b1f66135711cb158b54148eb06326697c42698dd25aa7bc4a350d2a389ca22a6dcea08d090c967f8ad27bc10575e36e6bd5026a01b560db7ac105352751c1ded48d93e0a8e4aae29a1239fc85a0012570fd0beb7e504c06bf75118dc4d22812804708a104cddbfae75a5d8163e2de2531bc62ba03a02b043781f2166fdeed6e18f9ded7fea90536650592a28a80084845ba5a3921fe0ae996e1e611b10d48ce7422c1e15e16d669859d5eb14cb1279d031d3d067fb9a51d50c8ca5b84b03d8404d0b8bee18a714d1aca56392ed1495c7f20800767daed9cee0dea99a3161d060b', 4045128300742232, 0);
INSERT INTO intake.messages VALUES (4045128301301135, 128480711511448520, NULL, 682, 0, '\x89a973282c033703ae9a88970e1ca897', 'other', 'wa', '\x28b52ffd6101aa011d08007409a200a40059012c7b2273686f7064656c6179206f6620637573746f6d6572227d2d3630315430393a30303a30307d01581889a973282c033703ae9a88970e1ca89785aac79f0d4d6b60021b000e5f05d3784d8d038200a001aa00507592273ce1c3b7216f23512264026703627761058f02000370041b8adc9e1b0e9f33caa6006f026805647573657206a008784d0b008d018e8d090aa028fca33ccdda9bdf941b3ee8b522a3ef15386d27cb814155e5bb64d8c39954893577274dcb2e608d24fc6f54b86ef71f4d97b9242f46881702b68547b1d245e60c3ca3d6158cbbda830adc58bce1c6d500414d4942b1d48652f96d59a800b31ce5dcb08170d41c0b0201', 4045128301301133, 0);
INSERT INTO intake.messages VALUES (4045128301535731, 6478043310834596989, NULL, 969, 0, '\x22c385417c29ddf1f94f8ff691fc28b6', 'third', 'generic', '\x28b52ffd6101c902150d00731446b9b4b824732db1de9e6ef2bcf634e93daf374f5d9e9ad66eda6df66ef26cde9bbfcd76fb73e37bbd3fc9dd84f88a8d25d9e92737b6e559facafd496d3e29ffb44a2fb735638a2fa8fe0253e8eb0d2b20baa8b8a4b8a4c4140048202320a30166013f1065050c811f8aaa0c9abdd186e8a202c29128303dd8265f401b021044420b20738ce17a09f252fa841ff89b9a60e7cb7c99e39fa20af668405fcf4565ec230b012cece0030c3e1fcc9c6208b9ae8c515c583040e27032c60b1302ae9a171f3d7cb17585932e809460a2c80b85b4107408206d48d0816d842b6e6692c6273794d628ad75caab54df98e417f6863667d0062a389ca2c2d9e8ca6bc5fb24ebeed7e6d39bd4db5a5e4f2b7913ec4d396160547255714d0933fc1240021a12baa11c676cccbf2e9200a012ea0cc085f50610a85e8220958679489137fff0ae3160bc3cd0caa5a0858416e5e0cfacac559eb43ac556fab6e8d47354505a0706b6858f7ab6919ea9b56a0671d0a51f6428436c8c98c5c9e5d3142e23ff1db4dcc5711868bf6587309e8da97ba04965ecf2040a6a63405289ab618246588b4c20', 4045128301535729, 0);
INSERT INTO intake.messages VALUES (4045128301551447, 3092361572935897172, NULL, 659, 0, '\x22c38541654a0fcccee2ce2c27d21e66', 'third', 'generic', '\x28b52ffd61019301550800438a2751620a303a1a8d5c069805cc40944581e9c136f902ba7c90a354828b4e17dee47a21bd943ee107fea626d8f9325fe6f8a7a8823d1ad0d7735119fbc842000b3bf80083cf0733a71842ae2b63141716cc68001d8cf1c28480abe6f5b2af80e1dc608d254e07c42840055ce4e0a225019e6f1be18a9b99a4f1c90da5354a6b9df22ad53726f985bda1cd19b4810a0ea7a87037d626d89b72b24692ab8a6b4a28fca33ccddacf8c297f7b713de00c2f89d51645d2f963f2e9f94979c0e62e4e90e8d3ef6cdf8c986eec0829b1b8d19b38a23f5d4068cd90a805c4719f372ca6562119504e0b601049256192c06834c2200b0773eaf7d726688c922a547677a4d04cc3e388201a195f', 4045128301551445, 0);
INSERT INTO intake.messages VALUES (4045128301942876, -529893157874068719, NULL, 996, 0, '\x22c3854139ccc4e48ccbf51d151f8d23', 'third', 'generic', '\x28b52ffd6101e4025d0d00131548a5ef54dfb3f4dc765c9ad49e74637cf5d755737fafbdbf96b497fbdf9cbf69d2b25fcc494d5eeb9b105f47464c9e5efb9abdf55df77f5ef3e65bb5a6557ab9ad19537c41f51798425f6f5801d145c525c52525a680a5048c4ba3014d05382982282b6008fc505465d0ec8d36441715108e4481e9c136f992b23245ce9c2303447670bd3278297dc20ffc4d4d30dfcb7c99e39fa20af668405fcf4565ec230b012cece0030c3e1fcc9c6208b9ae8c515c58b0a519ac315e981070d5bc1a50e10740f4b02aa00d02ac3080003440c8172ad08185966e1be18a9b99a4f1c90da5354a6b9df22ad53726f985bda1cd19b4117ea8e0708a0a6703b40a029d8054a4c7db6332eb5a9ea5e9cf6a6aae77d9af79d2d2ff7a13ec4d39b119955c555c530233fcc999862d70ff2c60ffc19914d2078ea3dd82af4ecaba8409f49ff457b8e3da2a38d22afd934545138af822064a2e04ab620888a45f4ab40f3992d2b243e0d5e2466fe2abfed405a13543c51640c97d24b138e50a4882e2b4010829b5846b12633e39959ad4ce48d64e0a872dfb8d3e54ead95e9d1c109ec04f6d5c492a23355cca08fd901505', 4045128301942874, 0);
INSERT INTO intake.messages VALUES (4045128301963626, 6453544096108406356, NULL, 686, 0, '\x22c38541c639a5eb3a8b4cf951f337ac', 'third', 'generic', '\x28b52ffd6101ae017d0800b30a2951620ae8f9c69ecb80a6027620caa2c0f4609b7c49b97ca0618b018a1af4f48083ebf57b297dc20ffc4d4d30dfcb7c99e39fa20af668405fcf4565ec230b012cece0030c3e1fcc9c6208b9ae8c515c58b09e0f6b8c1726045c35afdd13198992e8ca0e426c41860ef149a1a6470f5d0bdb0857dccc248d4f6e28ad515aeb9457a9be31c92fec0d6dcea00d5470384585bbb13640ab20d0094815ec4d39a123c955c5352527fca33ccdda4f9429577c715b401cbf01d61651d21965b369fba12281e1315aa8e8eb1f2dbb1c9177ec1c7263a5d19bac461f0081d89ab0a9c5ace3b873589672852641113d864132c5840903a351263cf095f717e2a0154a90aa8c9348594a039d2682319f9701', 4045128301963624, 0);
INSERT INTO intake.messages VALUES (4045128302342581, 4058363866479883440, NULL, 996, 0, '\x22c385417da52fa38dec1439b50a0094', 'third', 'generic', '\x28b52ffd6101e4021d0d00a3144698768f7bd6a73e35c7f6fb4ad67cfd696ef3de6c37fe66257936adddf87e13f34e7efd49bcb1e64d88af2363be9d343fce359f9a7293fce436ffd525cdd2cb6dcd98e20baabfc014fa7ac30a882e2a2e292e2931051c81c478c468405301451065050c811f8aaa0c9abdd186e8a202c29128303dd8265f524f784b60d8cc90c818ae57122fa54ff881bfa909e67b992f73fc5354c11e0de8ebb9a88c7d642180851d7c80c1e78399530c21d795318a0b0b764435618c1726045c352f24360492c5145ba0f04206574c123dc91e2b50b9a08727b611aeb899491a9fdc505aa3b4d629af527d63925fd81bda9c411ba8e0708a0a67d304f495f9dc64c57d5f4bf7aedec414f76fc932f3dc75d537c1de94139b51c955c5352533fce0c10db6e0fdb380fd076752481f388e760bbe3a29eb1226d01b4f6af5127ca924ad2151d41c85f90d03f00a21aa18058d245754e43fb9a96819d07ae558e91bf055337581688da1620f508a3e92449c721724e138c500c48a4a245312769f20979a656784329af89c1e1cf6f79b73a88eb3fdc57280fb04586ae321a9346a58bb2324400e16', 4045128302342579, 0);
INSERT INTO intake.messages VALUES (4045128302358827, 8946571563023914054, NULL, 686, 0, '\x22c38541463078e95fc7280b7cf10692', 'third', 'generic', '\x28b52ffd6101ae019d0800740aa200a40058e47b73686f696e67203222437573746f6d206f6620746872656164223630315430393a30303a3030227d01581822c38541463078e95fc7280b7cf106925d4dacf2eaa8f596021b000e5f05d3887129038200a001aa0050d266187f4c92a79e8e3f98ee01a30068696e2d686f757365016402640269036767656e65726963052b020078d5e4dca5d38c9ca70071026137036806a008789e09670b0029012a29090aa028fca33ccdda4f9429577c715b401cbf01d61651d21965b369fba12281e1315aa8e8eb1f2dbb1c9177ec1c7263a5d19bac461f0081d89ab0a9c5ace3b873589672852641113d864132c5840903a351261c13663557b7bf6083d62a41a932f644ca461a38b008a27de404', 4045128302358825, 0);
INSERT INTO intake.messages VALUES (4045128302730234, 1486128626234677593, 7287439233961537534, 721, 0, '\x22c38541418ab3a65cef4e8f944bac60', 'third', 'generic', '\x28b52ffd6101d101ed0800240aa200a40058f37b73686f706c696e2074696d437573746f6d206f66207468726561643630315430393a30303a3030227d01581822c38541418ab3a65cef4e8f944bac60b82cd2b2ebd817d0021b000e5f05d38e1bf8d266187f4c92a79e8e3f98ee01a30068696e2d686f757365016402640267036767656e65726963046405fa0200cfbe64caef30dd5fa7006f026137036806a1000878ad090b00f801f9f8090aa02ffca33ccdda4f9c296f7d7173e7b2aa6bd8c2572a4ed0da892cca7d146f0179b527ce087aad303bb0c4a26537e4f15f95086d8e5f93a6523ae90bd4212cae8ed3c7a23d4c1a8cb718c52bac8c866b906fc0f00461b01dbf29b351e3b0ee4422d8fcd51098229998d8ed2806f36f2d8d4f8334264282077c01', 4045128302730232, 0);
INSERT INTO intake.messages VALUES (4045128304944624, -2817225156290652778, 7287439233961537534, 721, 0, '\x22c385411d78c51d08b3ee7401ee7787', 'third', 'generic', '\x28b52ffd6101d101e50800140aa200a40058f37b73686f706c6f66666572437573746f6d206f66207468726561643630315430393a30303a3030227d01581822c385411d78c51d08b3ee7401ee7787999821c3f37f1411021b000e5f05d3afe5eed266187f4c92a79e8e3f98ee01a30068696e2d686f757365016402640267036767656e65726963046405f002002c23bac7b77fcdcba7006f026137036806a1000878ad090b00ee01efee090aa02ffca33ccdda4f9c296f7d7173e7b2aa6bd8c2572a4ed0da892cca7d146f0179b527ce087aad303bb0c4a26537e4f15f95086d8e5f93a6523ae90bd4212cae8ed3c7a23d4c1a8cb718c52bac8c866b906fc0f00461b01dbf29b3a1d980d52945b0e3ab11602a33b16fb7430da6e35a5a9e06dd40044b0ff802', 4045128304944622, 0);
INSERT INTO intake.messages VALUES (4045128307305091, NULL, NULL, 0, 0, '\x22c38541326c8676e3f6974ce4987346', 'third', 'generic', NULL, 4045128307305091, 0);
INSERT INTO intake.messages VALUES (4045128307626183, -8904691464650271264, NULL, 131, 0, '\x6c408c753cc4d691d92a04b74dee8b94', 'third', 'evolution', '\x28b52ffd2101830d0300d404a101aa00506c408c751745883c0fdea51bf5b1aff501a3006965766f6c75016473686f7002723230026668656164657203050006f407800aa00ba200020181780040ecd2e13a6f58bc2ced108105fc0a0201eece0f52e8e9acc0e47f656325', 4045128307626179, 0);
INSERT INTO intake.messages VALUES (4045128307648882, -7210699086564428470, -8904691464650271264, 825, 0, '\x6c408c75780040ecd2e13a6f58bc2ced', 'third', 'evolution', '\x28b52ffd610139020d0a00734c3020c8bc90448929002835025d067c41944139e2920263beb87c78192436082c388610655b902308380a5fce18cce9257c992330e81b523d05abbecf45652484882208a9e9c18d04303041c780900bcb18c58505034a90c6182f4c08b86a5e0730b104889f46233f3e2a802229588b438c3d9ab888542a34799a491aeb4db05702c9e1147028fc535154164c3d217fafe76708fc4232eaa682ca237d65706aca163c813b43228eda1b9e3f0c427de14d0537e693af57da14bf93130746255715d79430fcb30acc302e3096462390fc07df3af2c1ee84dd0343470071b80fd37b7157d9400a22a09a11948d753aec2bac33f5e4151a8a679ecb406f93e777891f4f942c328f8a7914792a0be0da400b81cf37ee71691cf66f901b0f0945073bca357c189a3083072cf19a457b0dd5f7fc07cf711904b2c4c659cb088f36a704', 4045128307648878, 0);
INSERT INTO intake.messages VALUES (4045128308034708, -3269386180010551817, NULL, 620, 0, '\x6d9f4fd109631b9e35a4130d70513ce8', 'fourth', 'generic', '\x28b52ffd61016c01d507005409a200a40058c57b73686f67656e657269633630315430393a30303a3031206f662030227d0158186d9f4fd109631b9e35a4130d70513ce8d97f0cc316ec16a9021b000e5f05d3df0c92038200a001aa0050600f42062423d70e4d7b5c3e01a30068696e2d686f7573650164026402670305940200140960b90fb6b3fba5006f0174315a06a008787f0b009201934bf2b20366400aa026fce3815c235d1535f8417b227d012b6e3afd016851071651ba837c0284bdd6304359f529b98c961039583cb491ff70e06dfb3e7f0540645f00fa98391b195fb1930fc328328ae79499179cf269ecafd9a0194a4a51d939486149c3d92d020ae41d01', 4045128308034706, 0);
INSERT INTO intake.messages VALUES (4045128308645127, -8054133129308859242, NULL, 651, 0, '\xbfb7512a04fd5e97647aa2445bc18306', 'fourth', 'generic-busy', '\x28b52ffd61018b01d507002409a200a40058cf7b73686f67656e657269632d627573793630315430393a30303a3031206f662030227d015818bfb7512a04fd5e97647aa2445bc18306258af4d6ad7eac6c021b000e5f05d3e85d05038200a001aa0050bcc60870e8ae35a29b24bd5f01a3006401640264026c030507020003179b880f44c735a500740174315a06a00878890b000501064bf2b20366400aa027fce3815c9f5d1535b8457b9e7d012bc3eefa5f20d70c5652caf37c0314d446304439b42a8f464711fde3c5f015709e3932507a035fd07c0b205b548a45d6fc96469328502343283eb2e7973918cafa89efafe9a0e14a6a50d969a4b048c3f929020ae41d01', 4045128308645125, 0);
INSERT INTO intake.messages VALUES (4045128308734444, 3242604768321418097, NULL, 572, 0, '\x6d9f4fd1ce51e1f7fd3f12baf6940c7e', 'fourth', 'generic', '\x28b52ffd61013c018d0a0013d4443d14004b0d9d03327a8dcdcc0ff67af25232baaab8a4b8b07aa64490637679dd03243214e2c40c018b6cc531c46526494a4c01ae11dc18f5704d714d91b90e180d78e2c4cbbe799ad4b49a6e7dd2b3d4defe4abf2d699c5e6e6bc6145f90eb05bda1902a78d2880598bdac146f32e392e4bd726d66cac96b77ffe7b7d56f5e2bd6992c71cfbd9676734d5e935b5e6a5badd99b105d5540381205668953daa91d8ec26f3505246d80369fcb8797416284c08a4f515f68c1932bc641b780d21aa5356b79b4f7de1d20eed1041e63bc3021e0aa79297dc20ffc4d4db04c6e6b92bbf74b3536fbad99562ff31515ec4d99e39fa20af668405fcf45653c40064e7e103883000fc0dc12e0208c201ea0845c418c520213fc933310e6dcc37d05a1b0f6a385756463f437ea8601bb2db4eeff0d3c82a0869b23838ebe0478ad357155337547859a6c51502738658b01f17f', 4045128308734443, 0);
INSERT INTO intake.messages VALUES (4045128309130752, -3219006880872919679, NULL, 681, 0, '\x6d9f4fd17a47e7ccc93d38ed03d0c9ef', 'fourth', 'generic', '\x28b52ffd6101a901750800a40aa200a40058d97b73686f616e7377657265642062792073746166663630315430393a30303a3032206f662030227d0158186d9f4fd17a47e7ccc93d38ed03d0c9ef18d027f2ba0dfad4021b000e5f05d3efc5fe038200a001aa0050600f42062423d70e4d7b5c3e01a30068696e2d686f757365016402640271036767656e6572696305c6000200ec66ecab1047a39ba50078190174325a06a00878930b00c5fe01ff4bf2b212a8800aa025fce3815c175e1535b849a7157e256cc8f37aac20c718614d620f6711d0999be05194bb66f5e46a2f1be3cc842870e06df2a1675580b157a2c0c059cb0d26c083dd0c7f51d03e1bcc8d21085e7a7f410a5aad048aca588094c534d0fa22b8f2c117', 4045128309130750, 0);
INSERT INTO intake.messages VALUES (4045128309417560, 515951622879857771, NULL, 674, 0, '\x6d9f4fd1be5bb79001c83e53bd28f870', 'fourth', 'generic', '\x28b52ffd6101a201950800740aa200a40058dc7b73686f617574686f7374616666222c20362d30332d30315430393a30303a30206f662030227d0158186d9f4fd1be5bb79001c83e53bd28f870a158a5b886f2c198021b000e5f05d3f42656038200a001aa0050600f42062423d70e4d7b5c3e01a30068696e2d686f75736501640264026a036767656e6572696305580200279cb15edd11655cf500720174335a06a00878960b000d015601574bf2b221ea0aa028fce3814cf7bb8a6e80918ef2fbe81893e1f565400e50d008fe9128eaa30e02ad64c2d544688f129a9212bff134e94404f4b7f5123d8001b17d65281ae7ee6f7c41c07a0ddca24ca141492d8be0373d2906b624357a4ba96b67a71f090e22e5270d644d04a63e2f03', 4045128309417558, 0);
INSERT INTO intake.messages VALUES (4045128310246643, 4509968168841554643, NULL, 405, 0, '\x10d68b0699668dc2313703e8034c8be5', 'fourth', 'evolution', '\x28b52ffd610195007d0600b408a101ab005010d68b06694f599bed523cb32dd0d2a201a3006965766f6c75016473686f70027731353535303139026973686172656420696403051b000e5f05d400ccf301ed95a95bbc2a01206f732e75707365727403f404f405a700056406a0078008787b7b226b6579222c2272656d6f74654a22416c74223a6e756c6c7d7d0b00ef01f2ef090aa0108119fc576a192edfa9f868d9a87172bbd247d23d1572bdad6288c41336648a3f46924c1a937e11f97ceec07495f724261ba2cd33b2ce6f2778eae99ecf22bf7c612b01', 4045128310246639, 0);
INSERT INTO intake.messages VALUES (4045128309674710, 4509968168841554643, NULL, 711, 0, '\xcea5ed3a2958c42dd232dfd880700e09', 'fourth', 'evolution', '\x28b52ffd6101c7011d0900440ba200a40058d97b6b6579736861726564206964222c2272656d6f74654a22393837363530313030406c416c313535732e7570736572746e7374616e6373686f702222015818cea5ed3a2958c42dd232dfd880700e09743b71f1e45adc6c021b000e5f05d3f812d2038200a001ac005008d8497222e27200f43da8a801a3006965766f6c7574696f6e0164027702690305d6014c5b548efe4a67646f056406a007800878860b000c816dd201d5d2090aa0108211f52afc256a90a31de3a7cc2d64c01a86a161de675b0998f30f8051c700d7ced1a9ee9f97a1de0bdda077af077e0d02fb79de2e668c62eb26dc257da675a02dc3b7b1822443c2df1f9e7f991f05feb626a1f00dfc6f5700403c045e58603e210ed67e3114c9238859ec22b83a611f', 4045128309674706, 0);
INSERT INTO intake.messages VALUES (4045128310654674, -4477378154039189659, NULL, 623, 0, '\xa51b37e657c0b31a853220040b2e5a29', 'fourth', 'evolution-refusing', '\x28b52ffd61016f01cd0800e40aa200a40058b67b6b65797365636f6e642067617465776179222c2272656d6f74654a2232302248732e7570736572746e7374616e6373686f2231015818a51b37e657c0b31a853220040b2e5a2966fd598fab31bc43021b000e5f05d40706ce7ce6473e000fbca56f3bcd7401a3006965766f6c750177402d7265667573696e670272026e037205d2016988cdbb627a28416f03f404f405a70065056406a007800878630b00ce01d1ce090aa0108128fc3f0a182e5b6df858d9e85032b3d9330e00565a086ce4afb42fd60c9654f1e485d940033ad0cb0121e3fe351c7a48d789a8693673c53b02af2d4ceda2052bd9cf6b6c1cced8e1067a2ff8f0d9345f6720a3058ad6604b237cccc4d358d3240dc48f3211caddef08', 4045128310654670, 0);
INSERT INTO intake.messages VALUES (4045128311067404, -6653550372336880218, NULL, 343, 0, '\x93f36912b734e36660b91a35f563e988', 'fourth', 'twilio', '\x28b52ffd61015700f50700140ca200a400582f4d5369643d534d3126546f3d2532423130302646726f6d32303026426f64793d48656c6c6f01581893f36912b734e36660b91a35f563e988396fd9540175cb0a021b000e5f05d40d530a038200a001aa0050c9df5b270fd4591ff350ef9901a300667477696c696f01642b31303002642b3230300263534d3103050c0081fe7df29e7f6ceb68006506a0078008783d7b22426f6479223a22222c22223a22222c224d31222c22546f313030227d0b0008a200a2000a010b0a090aa016fca33ccdda9bf59108160653a4523f9c98c74c4135e62d4865f9d95c789cd8d4ff0f868dee29c0bb3b2214c60856fddf069f58ff03ca82506e47', 4045128311067402, 0);
INSERT INTO intake.messages VALUES (1798555515088397, -2690895123557291224, NULL, 393, 0, '\xf5b8cda5ec88fbd7dc8e35a0981e3072', 'acme', 'bot', '\x28b52ffd610189007d0600d3c82051620a703d30481181f420190d7019f0e4a632e99cafdd5b671165508e4481697a117ea8e0708a0ad78369f2b544698dd25aa7bc4a699792a60d6923fcc393b489a2b201fe2a5fd3d005c40b218934c15a7d2c5920d7c43880e1015372401f3398a1c54b255f9a7c596cb1395260c2033f0a870f5e8d5a1fc01eb630418890ebca28251afce30614aa09f500954120fcb24cca997631f386b4e0b3cc96c9e6f8932fc99ccc84f1006f863757fa7e6c9f645342ecfa35c9c06fb546177f958c37d8270b87e5f59b883690d647', 1798555515088395, 0);
INSERT INTO intake.messages VALUES (4045128311079407, -1301584975183924193, NULL, 698, 0, '\x6d9f4fd1eef8642b4c139eca5df5b782', 'fourth', 'generic', '\x28b52ffd6101ba01fd0800938b2c51625cb46a44203d7d8c535fa91ca77eb1744d41e0c5002944591498253c1c812e2b5342294a65f860c65c2f3f4038808c1726045c352fa54ff881bfa90976becc9739fe29aa608f06f4f55c54c60364e0e407813308f000cc2d010e845c57c6282e2c58194ff8991f258cabe6b5c4a5e7f66a50a408ac2508d1c08b1d00e0438169481f6104f1003593343eb9a13667d006d31aa5b54e7995ea292a326aea2bdd4cfd62e90bf6ca606fca895692ab8a6b4a28fca341625b5e461f6d7f5234cb97e9cf63fcfdfadb1943e4607b089040e72e0f2915210168977a9c00eaa1b7d11b6147378c406fc8f047b8e3501d6d908bcde12a46a26839df4099e610c0e9f960bfb2b96eea74daafb4e350af89676d4690c2210d234c843bc87202', 1798728317058005, 0);
INSERT INTO intake.messages VALUES (1798728317152082, 5025316305423690644, NULL, 692, 0, '\xbebb051ddffa87844ccbd726120a4205', 'acme', 'wa', '\x28b52ffd6101b401150800e408a200a4005901307b2273686f70726573746f72206f6620637573746f6d6572227d2d3630315430393a30303a30307d015818bebb051ddffa87844ccbd726120a42054a6e4b924626b38202ef12642b50038200a001aa0050910c0e7d70c57c041b52d15964026803627761055202000371041bf45fe6508a06dd65a600700268056406a008784f0b005150090aa02cfce306b01bcf6433885f12013988567eae0a1ebece25aaf6a6836e6078fe162efeeb93506a0fd24aa8b37bbe51b9018e22a41d7c69a91da739ba6b79c638102d61878b64625dc7e6589dd4b6cc383c7e5ccc0d088fd693358ed4886ec873b511376f81166499166a5237ac6d8e5a74c821', 1798728317152080, 0);
INSERT INTO intake.messages VALUES (1798728317591929, 6600409536936585389, NULL, 84, 0, '\x376f041e46347a84ea7583c76e4b6754', 'acme', 'wa', '\x28b52ffd2101546d0200e403a101a90050376f041ec9a16f35f1ad1d10463121f46473686f7002640264646f6e6503627761050006f407800aa00ba10181347b535c16f553904e2a663503fc04e697edaa9c5485519808', 1798728317591928, 0);
INSERT INTO intake.messages VALUES (1798728317754805, 4093193301795388035, 6600409536936585389, 1116, 0, '\x376f041e2a3d727e9caa3d82482396ed', 'acme', 'wa', '\x28b52ffd61015c037d0c00c3503916d35cf2ad37ee197fd3ace4f6dc969e7fd29ed692975a5dda32eb53977ad75dfdefd9ccbe9f173721be2a18958c7f9fa7ef642e29eedcdb92b4b9bcd5ecb45d2fb79bf75d2fa8fd820f559214105d545c525c52620a380289d1802088b201c0c6deebc9e583101dbf2464402109086a625030d78b112e2fa6f9325fe6204bea4ea6012c80e4a0942e8ed0006ae6c78bc9041bec20610999297cd040001d2c9c2b397820c499c0815870cf248d4f28ad515aeb9457a9a64105875354a5cd19b479a2f45e7041ddb8db5ab5805a402dd8b65e7041ed7e60302ad89bba7122c4a8e4aae29a1242fcc4c40149f1fe2fc0ee003662fc4c5c91ef8f779414fe1a03a1c908d9626d7d51dd0050a2674f809478a224e85c274de8a6f6de8a7e377ff1f03c320aad1b7cb8d24fc6876a38de2ce8fa04f9e3f99a70a1aad9266b737b44c7f321bf1a27ab027031cf4ca5ec58101b937bcf3a30c3e7c89f6bab168bd994c29e62d2eae91aae63c0bcfae1a6912437d647300ab308a7294b11571e08b1e19976cb667943f4cf518bb40804', 1798728317754803, 0);
INSERT INTO intake.messages VALUES (1798728318941947, -4473781791386772613, NULL, 880, 1, '\xb927caff9d286ac21186dc6821c58044', 'acme', 'wa', '\x28b52ffd61017002c50a00440ca200a4005901797b2273686f70646561647b3a2f2f3132372e302e302e313a32393437312f7374617475732d6f6e63652f3431302f706f737467726573206f6620637573746f6d2d3630315430393a30303a30307d015818b927caff9d286ac21186dc6821c58044cef08da823f4edac02ef127f7af9038200a001aa00500520b172d0184223c70aa9796402640362776105d68d0200036d041b80719441bccb21b1a7006c0268056406a000a100782f0878680b00faf9090aa117d3033a2809f97e010238fc22801a90153a8c5c088b6355dc2bbc6989c04c28c0f73fad755c8bc9b8302fcbc72bcc4a00c251707c24b776e60da4c3309eafa3272be094973fca92007d518cdb2a32b18bd3c6e06b5477c0371170673efbc0b5cdedbe96c98765cb10d1b26d401fd693889759033cace8acab0ecce8d4c5ec979ecac1d4a4b26cb7e61260c4050142e42853727b0334c2518b880804', 1798728318941945, 0);
INSERT INTO intake.messages VALUES (1798728319071859, 7281615773912027211, NULL, 692, 0, '\x054bd2663569d9ce0918d71258591865', 'acme', 'wa', '\x28b52ffd6101b401ed0700e3082251620a9012ba0c0822caa2c0982fbd5794cb8a8e0b2298064e0472d6c4a460aed7d40b69e561bd97c9420306581293731ae2c11e52bc08b9ae8c515c5830a92a10667ebc627ea6428e0208933fa394343b63a6002e69f8f22946cfcb4cd2f884d21aa5b54e79956ada931be1870a0ea7a84a9b3368d39bf201c9aaa8606feac6091d955c555c53022cfce306b01bcf6433885f12013988567eae0a1ebece25aaf6a6836e6078fe162efeeb93506a0fd24aa8b37bbe51b9018e22a41d7c69a91da739ba6b79c638102d61878b64625dc7e6589dd4b6cc383c7e5ccc0d088fd693358ed4886ec873b511376f81166499166a5237ac6d8e5a74c821', 1798728319071857, 0);
INSERT INTO intake.messages VALUES (1798728319208294, -1899006593112258618, NULL, 702, 0, '\x4f76f4c4d01630edd8daf24c643e550d', 'acme', 'wa', '\x28b52ffd6101be015d08008409a200a4005901347b2273686f706469736d697373206f6620637573746f6d6572227d2d3630315430393a30303a30307d0158184f76f4c4d01630edd8daf24c643e550d47c225fd06b1844302ef12838b64038200a001aa00506417074b8c981f0953b1c1c964026903627761056602000372041bc69ce7226cc4d28aa600710268056406a00878510b00ef12838b64ef12838b6564090aa02bfce306ba6b62c7b3ce75d4dc0fe9d61402c8ba87812f40f1211f943c02781f27554a68b4081926aeb473ce11b8038e3ca4fd7c79a942ab19d96bf8c6702029620737c944bb4e0fb294a96fb1718002b9b11b50182eb53516aa110f91456ba37cdeb62d28f25a08256f78cc1c35e73058', 1798728319208292, 0);
INSERT INTO intake.messages VALUES (1798728317591931, 4179275543731795355, 6600409536936585389, 1308, 0, '\x376f041e347b535c16f553904e2a6635', 'acme', 'wa', '\x28b52ffd61011c04050f00339445369b38f732db7eefb97fffdf665af9d5a7f7f8eb7df1c7d4acdaa497ec1a6f5293643ecb5ecf93a4bff44d882f7366342f49cb5b9a3a93d4f712fb6c62daae97dbcdfbae17d47ec1872a490a882e2a2e292e29310510af5c063cb9a19452aa0c9c00116551a6c8a2c5040e5a362e1bf30f7de60fba82df6a4b8d12227ae46a6266145590d6d768001044d900c6b1f77272f94063018920521cd4386a624f30d70bebc820304dfc40c28b090c962ff3650eb2a4ee641ac002480e4ae98218c76fe6c7eb093b20786208072f0c209f1300b95044c802191439c10ec4827b26697c42698dd25aa7bc4a350d2a389ca22a6dcea00da5f5820beac6ddd6aa05d4026ac1b6f5820b6af5038351c1ded48d132046255715d79450fc570f8765797fdb60670063617e27aec8bb45395016feea26c980755b5747ce11cfeb4fd0206c6b050d4187b085b0554b979a70864f57d30ee9cc8675618ed9adbd17829bfea5799304ce872a3002ca508ab46a520a54149beece08db4c2d1610030355c22dc6bf290b167d4ef2f10c4dc0a36ae76dda6404d1317cc8acc6c9aafa5b6c33d3273b368695c7dd631dcce899e3e7e0a98523364939a71857b32cb90e467ae5959bbc2a39c81f599cd7222d9b12465c2241a839deb75bccc60d199ea36c932b0a', 1798728317591928, 0);
INSERT INTO intake.messages VALUES (1798728319424586, -7909377963741829577, NULL, 599, 0, '\x376f041e5a333cc1d2dc30b167ba784b', 'acme', 'wa', '\x28b52ffd61015701b5070003492251625c06f010655160cc97de0bca15346ab227246140d41035b120ccf57ab95e482b0f3b5fe6cb1c6449ddc9348005901c94d28590eb8731ca8805d3418384991fa7175a5670d294f3eb213ad1540465438c2a30b84b0ec4827b26697c42698dd24ab5194505151c4e51953ef3db149f84e4b70192c0ffa780544ea282bda91b270f8c4aae2aae290129fc372bef2ef115f17e32373201440d6124d806d0006e136d4326a59044e5838d8a7e3916f8de6fc456fbccf2066caece383b9ead2514fbbc161d79adb48bc27ff162c4032ace50ce6ed5a1460e24122c878d014d20b02b2e7010e280e7d92dc5fd86dc9fa3c06a1108', 1798728319424584, 0);
INSERT INTO intake.messages VALUES (1798728319431869, -4261452628995356892, NULL, 276, 0, '\x376f041e4a2f2281dfc78b004175eb75', 'acme', 'wa', '\x28b52ffd61011400650500d3871d51629e80627cc265c0931bf329e84447944581315fcca7a0cd19b41912ffd0c9d5c3cb20b1416045617038e5eb59307c0d32ba5eee98e38b34a0d0a02035b112589c3229ad515aeb9457a97645310809333f5e482b0f339f82e5cb7c45057b53e6204bea4ea6012c80e4a0942e1c8805b7900b88514a12fcbdd4326130c70d1c24aa55ebb8c19a8900b223aad30a5f89b56f3d13b7ff7a331b5cb99927c72773976d189b54f309a50d', 1798728319431867, 0);
INSERT INTO intake.messages VALUES (1798728319431870, -1088164443445696514, NULL, 87, 0, '\x376f041e8767e5645e7c6413dccd24fc', 'acme', 'wa', '\x28b52ffd2101578502001404a101a90050376f041ec9a16f35f1ad1d10463121f46473686f7002640267686973746f727903627761050006f407800aa00ba101819a005b8976ac14f6d1fdf6b403fc15ec28db5539a90aa33011', 1798728319431867, 0);
INSERT INTO intake.messages VALUES (1798728319431872, -6698316303820147937, -1088164443445696514, 433, 0, '\x376f041e9a005b8976ac14f6d1fdf6b4', 'acme', 'wa', '\x28b52ffd6101b10015060043471b51629e98627c6234e0c9cdd313155009a2cc2505c67cb139833643e21f42b92c18be0619c7973be6f8220d283428484dac0416a74c4a6b94d63ae555aa5d540c42c2cc8f97a230389cf2f59a84df7c0afe97f98a0af6a6cc4196d49d4c035800c941295d38100b6e21d795514a1ffc7daa6be0141f1f95f2e769e02d52d9d660b6b32ce51e9a82b0b5c3ac32ce679c919cf3d38c78f380e6b756f0605ac7e9f6c963f46fc4ad65e7ee95ce85a577a1592e4905aeef26bc6c33fca48a54685f', 1798728319431867, 0);
INSERT INTO intake.messages VALUES (1798728319453521, -7572884374457256398, NULL, 282, 0, '\x376f041ef62d7b8dc1e8b734b419df9c', 'acme', 'wa', '\x28b52ffd61011a00e505004408a200a40040015818376f041ef62d7b8dc1e8b734b419df9c4637ae5a7044a3bbef1287494eaa0050c9a16f35f1ad1d10463121f46473686f700264026764656c657465640362776105ef12877a3706f53630315430393a30303a3030702d041b0aaafa72167546a1f504f405a50268637573746f6d6572056406a008600b00504e090aa014fce306161acf6433888f1d917d964897bb9c7fc127014e87d65ac3cb7de89c106d24bfb7223fc9ededd1da8c5a81e93c247db2aa54', 1798728319453518, 0);
INSERT INTO intake.messages VALUES (1798728317615239, -998028249053248398, 6600409536936585389, 1313, 0, '\x376f041e5597510b9d4b05a9d52d64af', 'acme', 'wa', '\x28b52ffd61012104050f00935447a72ebf5933dda7c524c5b9cce7d6e7af1853b3f7d393779fbeccfaebabadd727c7be777df6b29266a5bd3621beb89819fbcebeeaf25f6e9ed993bdfbfee9ed276dd7cbede67dd70b6abfe0439524054417159714979498024620c165c0931b274044591462d00fa98236bf37b401fa6ccc3ff4997fe80aea30918f0cf00000393531338a2a48eb6b340008a26c00afb1f77272f920003d7890c1a13300899ad813ccf5c23a3208cc0c0f3c5ecca0d5b07c992f7390257527d300164072504a172360e034f3e3b500e7830f4300c083034498b4328078e9d1c180a11a8c1c8805f74cd2f884d21aa5b54e79956a1a5470384555da9c419ba0d590527bc10575e36e6bd5026a01b560db7ac105b50f0c46057b53374e8018955c555c53024cfc6a4102e0123a04b96288a7aa1d2b48d3524b736d3c67f46c2d9f64249e85dbc8e496a221ae11e6350ab581a8b958f80015fb5c9ec950170898adb5f4427cd75758ef9290e910464670394a4aa0468a868a67df1d59211aab450164d6ac6a0c8b3112e51aa3f7057ceca89196a82ad9342da541bc0bdf2cab6172a1fe2ed92cff93118aa1f0b8d3586766f48ef8b9768abb88aaaab0c429642faeeb915ebd72d3542537f9232cb148db4dc92b2e1310f00507d8ed6cf10ddecc51600fbf06', 1798728317615237, 0);
INSERT INTO intake.messages VALUES (1798728319644441, NULL, NULL, 0, 0, '\x13e7bc096d44f76e1b26ef8100a2cca4', 'acme', 'wa', NULL, 1798728319644441, 0);
INSERT INTO intake.messages VALUES (1798728319961240, 401580349357519007, -945035766007135585, 973, 0, '\x203d7734f84878abada05727edf6c14a', 'acme', 'polled', '\x28b52ffd6101cd021d0c00f35241bed4ff5ed39affccd6d2dcbdc766ce26592ddf5c97d96ebdbf49f29df325f5de3ae3efa9edf99adcbcba09f105c61125a3dda53531dda4f5bd777d71d7f55393d27abddc6ede77bda0f60b3e54495240745171497161e191c5000118f243015490125380eb81418a08a4a786d1003d88b226979411eb48d24b098c0d4cc98bcfd50308475c52609a5e7ab04dbe9628ad515aeb9457a9fe0102a62bb3288242ca0804a68404a697d809a3d5bf36f9b2d86273b411f1f440949e1e09c8c51400101a642dccfc80236666aa80278d983c5514c2470190a2600982a86308b6c2b199491a9fd04a6b054f34a09546ebd353306a0b3f5470384585d3395fbbf7968d4aae2aae290130fc2c183a8c921a2cc5abbc17dc93aa80690a7a0034cbd3eb00acb116abff3db656a9f5b86f229f16e9d0160e2d588c0b1aa284888d88f37b2bb0c7b91a40e9e79802a3a619844ce5990a107cf2b8888ff56736e9e802b6702cb1010ee243ac90d82f5daa1a0e0f6af61e38906de79ad7b8b2ffd610ded5bd822f', 1798728319961238, 0);
INSERT INTO intake.messages VALUES (1798728321125549, 1057100038403257037, NULL, 692, 0, '\x9662dae5112bd1da0a20cf4b5fc4afc8', 'acme', 'wa', '\x28b52ffd6101b4010508008408a200a4005901307b2273686f707265647b206f6620637573746f6d2d3630315430393a30303a30307d0158189662dae5112bd1da0a20cf4b5fc4afc87b1fc1466225ab9a02ef12a0ccab038200a001aa00506bc29722c7945833267a57bc6402680362776105ad02000371041b25d576789749be6ca600700268056406a008784f0b00acab090aa02efce306b01bcf6433885f12013988567eaeca75af7399aabdeba01b2c9e3f858bfcf54983da53b606ea8c9e6faddc00bb08690cbeb474c76913dd759eb10f5c4bd8ee22995857b6394227353be3f33a7ed60f6573136cbbe35983909aa21d8a518587e69a24a1006730774f6c093704fc1c85948840', 1798728321125547, 0);
INSERT INTO intake.messages VALUES (1798728321238802, 8572402875395430596, NULL, 96, 0, '\xd82afb03625eea2eb79815d1b0184cdd', 'acme', 'wa', '\x28b52ffd2101608d02002404a101a90050d82afb036a24fc444029ae3a96225dce6473686f70026a636f6c6c656374696e6703627761050006f407800aa00ba1018123caa3e87dd84938c0ef9d5203fc1c64380f89926a07f47d01', 1798728321238801, 0);
INSERT INTO intake.messages VALUES (1798728321238804, 2378091188095527659, 8572402875395430596, 990, 0, '\xd82afb0323caa3e87dd84938c0ef9d52', 'acme', 'wa', '\x28b52ffd6101de029d08006408a200a4005901a87b2273686f70636f6c6c656374696e32206f662074776f637573746f6d2d3630315430393a30303a30307d015818d82afb0323caa3e87dd84938c0ef9d521a21efd1828e9c0d02ef12a287116a24fc444029ae3a96225dce64026a026c051402000375041b85c5e008ed3b41eaa7007402680101a20878c10b011311090aa037fce306da209ecb621e872f421716bdbe42f4dd781de67c065016288cde19689eab1563f1abe8f74a0129e52a42f7c3c23426b54aa551f67d6e1decf1328dbe40556d93b444f8e1d1f786578d931bf1779966499d8cf4608a7b7b3e751646ed479e2393382d7c1a9b42818377a2087d59216ea0834abc3895abe8126942e9713652dc1b323f47d9262710', 1798728321238801, 0);
INSERT INTO intake.messages VALUES (1798728321257574, 6828329737602082326, NULL, 688, 0, '\xd82afb03d3518ee2052cc524431db89d', 'acme', 'wa', '\x28b52ffd6101b00145080053092451620a30bfcb801fa22c0a8cf9d27b055d56866a04511d1e289e35b12898eb75be90561ed6f4fabd4c2e1adcd0501b42822639451ef809b9ae8c515c5830138c29333f5e7d77c50e421e437cd0818906700f6451c18b1c2c0c8d014b6402346692c62794d628ad75caab54d3a082c329aad2e60cda3895c127ef04e81b96ffe9295846057b53374e2e18955c555c53022dfce306ac1bcf6433885912c13888565daeca74af6b995279cf4236583c7fa28d54f549c31a54c0be0b80024337832ac098210d88af2c17300d0bbb5665ec02f70e76654879aa8b6c8cc2a46e679c5bb7cbfb71d8dc70b9b9496535c3e2ae27b17f200f5d7a26b015673360dd403d73d4228b6001', 1798728321257572, 0);
INSERT INTO intake.messages VALUES (1798728321286854, -6087248330627813432, -6087248330627813432, 740, 0, '\xd554bfee075cac0709a22cbdfb87c738', 'acme', 'line', '\x28b52ffd6101e4014d08008408a200a40059012965787465726e616c73686f7274327d2d637573746f6d373233353536302dd554bfee075cac0709a22cbdfb87c738e3b79788a923a3f4ef12a342c453c5436f9ab0f612c0bc0a3f65026a026503646c696e650405c63630315430393a30303a30306b041bfcb5e24f7d4e2e01a70101a10878710b01c54bf2b1f4240009a2000aa032fce3078881f97a2753b36b0dbc5da93b809295ae4f9c20a20ca0d931040a78d41fb2dc06d0e5abc78e11284572b708251dc5ca6382c6aed6a4eb1467600b32ba6db9a4e744228341c5caf76003d0b8fd9ec2522a807b1ef9a4b5e0cf6aa83ce1f0378d8b0ebdb120ba6db7206e3d02773d5ef9c93bc9b58b9dcab72aac1d', 1798728321286852, 0);
INSERT INTO intake.messages VALUES (1798728321299160, 7447137839088328232, NULL, 363, 0, '\x203d7734ab7b497e13d0177940b69892', 'acme', 'bot', '\x28b52ffd61016b0045060063881f51620a703d30481181f49c618690cacc0f97014f6e2cd3d6395fbbf73e81288372240a4cd38bf04305875354b81e6c93af254a6b94d63ae555aa2db5c3716ae823adbe0b8817421e28c00454f8f07360819a1807b03c604ad0105299f9f162c9d7265f165b6c8e36229e1e88d2d32301b998020082ad706c845c574629011afce3069c6988815610061ee9a9172e570eb3dd41ca1b2a32e4f46d97e7080b081e0055b44b9add70324c9d51bcfbff5b88109aa0838be74bc62df6098bc3f2874d44eb53e823', 1798728321299158, 0);
INSERT INTO intake.messages VALUES (1798728321346524, -4762067287939691449, NULL, 377, 0, '\x203d7734c2e3720572a5e32ef2f06bf0', 'acme', 'bot', '\x28b52ffd6101790065060053481f51620a703d30481181f4ac31aae132e0c9cd65da3ae76bf7de2e1065508e4481697a117ea8e0708a0ad7836df2b544698dd25aa7bc4ab509f4f5863ed2eac905c40b2164fc3185ca890108885213e300a6074c091b145499f951c2b86a5e2ef9dae4cb628bcdd146c4d303517a7a242017530040b0158e8d90ebca28251bfce306d4a909f5008d4110fcb24aca12cdf1f26e6981579966241bc14fa9a46931f3d2022cdbdd8c5eb7437b449392c137a0031e9aa76f86e8fa8694bff8b7c8787dc0f20c9b88d6e7c747', 1798728321346522, 0);
INSERT INTO intake.messages VALUES (1798728321373884, -1587934331199513873, NULL, 475, 0, '\x203d773485764c7b70ba0baccd49e169', 'acme', 'bot', '\x28b52ffd6101db007d0700e3092551629e70c235a500279e189de0609cfac5d235058117032a19f3e4c9cd9f0a067bb8aa73be76efbd6fa67ef1669740723805f4312542944581697a117ea8e0708a0ad7836df2c5810b8817426283c08ac24f25c5e45492fee9892c813dc060f17dc09b21aa26c601cc05050d55667ebcd4a6a6be30cae9b5c997c5169ba38d88a707a2f4f448402ea60080602b1c1b21d795514a20fc805436008d32b92e3493ad6f75895c879e346f2d44320f1c8b034c583045869239b3780f1022ce6c79e3aa718de49b44368c9ffe163b069958c13d474a139d1e8bf97c9c611eb930a4286cce74a7fc3820da3a201f01', 1798728321373882, 0);
INSERT INTO intake.messages VALUES (1798728322452001, -6587454315386219307, NULL, 682, 0, '\xbbe4bcafb9406b9d238b13319546e511', 'acme', 'wa', '\x28b52ffd6101aa010d0800d408a200a40059012c7b2273686f707265667573206f6620637573746f6d6572227d2d3630315430393a30303a30307d015818bbe4bcafb9406b9d238b13319546e511f4b48a44ff0170db02ef12b50a1f038200a001aa00509cee8e2a1c9cacbbe19a2e7a64026703627761052102000370041ba48095350272f70ba6006f0268056406a008784d0b00201f090aa02cfce306a61bcf64338853126138885645ae0a1cbe7e254ad92d0bc1c0f0f08d1eae2a93506b0d02915c65c75ca372ff1b45483bf8b2523b467334d7f28b71205ac00ef7c844ba8ec5586ed4b9c03808f6f8801bd00e16ba1a1bd40823c49ada8897b7200bb23c0b358b1bd63f472d3a2410', 1798728322451999, 0);
INSERT INTO intake.messages VALUES (1798728322796489, NULL, NULL, 0, 0, '\x376f041ebbe02eca6bdf59e2d5cd0c6e', 'acme', 'wa', NULL, 1798728322796489, 0);
INSERT INTO intake.messages VALUES (1798728321268292, 680431784756689490, NULL, 836, 0, '\xbff35c4ad7e77859fadcb2dde4003cc4', 'acme', 'wa', '\x28b52ffd61014402d5090003cb2a51620ab8e15c06380112650320baa4b8a2c0982fbd57d0e5831d1d34f1612ce00f5a138b82b95eb917d2cac39a5e660441662c510010ac98c14387202c783210640a21d795318a0b0b764364cacc8f1790161a531a5b8a2ac00203171d6d18c106224a44ad33783210648a99a4f109a5354a6b9df22ad534a8e0708aaab439833694e20b805641f382ba71b7b56a01b5805ab06dbde0829a13a0cf04fea8a8606feac609d5a8e4aae29a1236fce30640209ecb621eeb2d02041695018e50538e8313a457be0dfff055fcf30a8f1a80a10c2e7ce5c1d819d2e5615ee2ef32544871caa535e56390ca68a66d100989ed997d1aafec75e50d14cf08d952724b9c25bb6127c3d8ffd83dcfa1cc8f13c46ce70e4891554e4702325edc4bee38009db4484e8363027fb9c247c8e0cb16eeb821a0e028a4448a02', 1798728321268290, 0);
INSERT INTO intake.messages VALUES (1798728325890544, -9130419611218596028, NULL, 876, 0, '\xdcc049abf427fd17899bd1c730448350', 'acme', 'wa', '\x28b52ffd61016c02dd0900530b2c51620ae8c30f970142a24c02a24b8a2b0a8cf9d27b49b97ca8d96df94100018c51424d4c0873bdfe7821ad3cccf732cf5880aa869c200190a02a0b175b845c57c6282e2c581f20e031f3e3a581007e1c5a3d41374221e4e81661e07002038b1460902076a8606326697c42698dd25aa7bc4a35edc98df04305875354a5cd19b4793a6940df0594e60bcca7dfbba06edc6dad5a402da0166c5b2fb8a056249fbe10481515ec4ddd382961547255714d0934fce30668209ecb621e432e0209160d3180ee634603022aa78f614b03f46f9afe0f136b802b8291309905f43a42049f7094283e7cfc69b11833505acc5ddde639c56a61ff16754eac6838f968bb8de555da62640f04f4b3dd95e886a8619b3c96109e721d94d3a9e7f28bd9d32daca5fa495cee221eee9ff3645bb0ca6b8178df902938ca36b9a2', 1798728325890542, 0);
INSERT INTO intake.messages VALUES (1798728325904939, 145951387349817314, NULL, 291, 0, '\x1c05436b3868ffc5c2c4f9129bf564a4', 'acme', 'wa', '\x28b52ffd610123000506000409a200a400400158181c05436b3868ffc5c2c4f9129bf564a41f254675288edd47ef12e9ba28aa00507ab24ce431f8bab0197968416473686f7002696162616e646f6e65640362776105ef12ea146c06f5362d30332d30315430393a30303a30305a020003722d041b0906cd51e6d8b1def504f405a50268637573746f6d657205647573657206a008600b002a28090aa011fce3061f1acf643388a11dd1ff5904213cc48c9d7145abfa6de070bbce131880885634bb05ca7522e9d6551f02', 1798728325904936, 0);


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

INSERT INTO intake.orphan_files VALUES ('third', 4045128327335940, 4045128307305092, 'third/b1/4045128307-3b31fcb300be0103fb5172e8', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798728338974533, 1798728318965390, 'acme/91/1798728318-6b4623d010bbe194051df232', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798728341369709, 1798728321322927, 'acme/91/1798728321-bb9784126abe2e5cdfea5f33', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798728342514544, 1798728322474825, 'acme/06/1798728322-c287e414f91975b8114a2830', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798728343835949, 1798728323825668, 'acme/06/1798728323-f27498ed9fa36b8545436d8c', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798728337928042, 1798728325928045, 'acme/06/1798728325-9c33b6d6facbca1ee2c64073', NULL, NULL);


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.outbox VALUES (1798728322796489, 1798728322796489, 1, 'acme', 'wa', '\x81a2001b000663ef12ba4bc90150376f041ebbe02eca6bdf59e2d5cd0c6e');
INSERT INTO intake.outbox VALUES (1798728325890544, 1798728325890542, 1, 'acme', 'wa', '\x81a2001b000663ef12e981f00150dcc049abf427fd17899bd1c730448350');
INSERT INTO intake.outbox VALUES (1798728325904939, 1798728325904936, 2, 'acme', 'wa', '\x82a3001b000663ef12e9ba290150000000000000000000000000000000000c56321409b9ad1765a1c5a46312096162616e646f6e6564a2001b000663ef12e9ba2b01501c05436b3868ffc5c2c4f9129bf564a4');
INSERT INTO intake.outbox VALUES (1798728325916946, 1798728325916944, 1, 'acme', 'wa', '\x81a2001b000663ef12e9e9120150376f041e5597510b9d4b05a9d52d64af');
INSERT INTO intake.outbox VALUES (1798728325928044, 1798728325928042, 1, 'acme', 'wa', '\x81a2001b000663ef12ea146c01501c05436b3868ffc5c2c4f9129bf564a4');


--
-- Data for Name: people; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.people VALUES (4045128307648879, 4045128307648878, '\x5a0cc6df870d50098792d74309561f69', 'third', '\xa700505a0cc6df870d50098792d74309561f69016965766f6c7574696f6e02a3006965766f6c7574696f6e016473686f7002817232303040732e77686174736170702e6e6574031b000e5f05d3d8d0c4041b000e5f05d3d9296f06817232303040732e77686174736170702e6e657407817232303040732e77686174736170702e6e6574');
INSERT INTO intake.people VALUES (4045128309674707, 4045128309674706, '\xc5aa8598abe118d397727e3c06cf1402', 'fourth', '\xa70050c5aa8598abe118d397727e3c06cf1402016965766f6c7574696f6e02a3006965766f6c7574696f6e016473686f70028277313535353031303040732e77686174736170702e6e65746d393837363530313030406c6964031b000e5f05d3f812d3041b000e5f05d3f812d3068277313535353031303040732e77686174736170702e6e65746d393837363530313030406c6964078177313535353031303040732e77686174736170702e6e6574');
INSERT INTO intake.people VALUES (4045128310246640, 4045128310246639, '\x0d3bc47e095a278656cf4459e5774d5e', 'fourth', '\xa700500d3bc47e095a278656cf4459e5774d5e016965766f6c7574696f6e02a3006965766f6c7574696f6e016473686f70028177313535353031393940732e77686174736170702e6e6574031b000e5f05d400ccf0041b000e5f05d400ccf0068177313535353031393940732e77686174736170702e6e6574078177313535353031393940732e77686174736170702e6e6574');
INSERT INTO intake.people VALUES (4045128310654671, 4045128310654670, '\x44f085574ea7617fdd967b43d288494b', 'fourth', '\xa7005044f085574ea7617fdd967b43d288494b017265766f6c7574696f6e2d7265667573696e6702a3006965766f6c7574696f6e017773686f704065766f6c7574696f6e2d7265667573696e6702817232303040732e77686174736170702e6e6574031b000e5f05d40706cf041b000e5f05d40706cf06817232303040732e77686174736170702e6e657407817232303040732e77686174736170702e6e6574');


--
-- Data for Name: polling_leases; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.polling_leases VALUES ('acme', 'polled', 763106273958702791, 1798728332978061);


--
-- Data for Name: probes; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.probes VALUES (1, 1798728322368547);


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

INSERT INTO intake.refusals VALUES (1798728322490173, '\xbbe4bcafb9406b9d238b13319546e511', 'acme', '\x66612074657374');


--
-- Data for Name: refused_credentials; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.refused_credentials VALUES (4045128308016043, 'fourth', 'evolution-refusing', NULL);
INSERT INTO intake.refused_credentials VALUES (4045128308021252, 'fourth', 'twilio', NULL);


--
-- Data for Name: refused_webhooks; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.refused_webhooks VALUES (4045128311456977, 1, 'fourth', 'twilio', 'the signature or secret is missing or wrong');


--
-- Data for Name: removed_dated_files; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.removed_dated_files VALUES (4045128307000000, 'third/b1/4045128307-3b31fcb300be0103fb5172e8');
INSERT INTO intake.removed_dated_files VALUES (1798728318000000, 'acme/91/1798728318-6b4623d010bbe194051df232');
INSERT INTO intake.removed_dated_files VALUES (1798728321000000, 'acme/91/1798728321-bb9784126abe2e5cdfea5f33');
INSERT INTO intake.removed_dated_files VALUES (1798728322000000, 'acme/06/1798728322-c287e414f91975b8114a2830');
INSERT INTO intake.removed_dated_files VALUES (1798728323000000, 'acme/06/1798728323-f27498ed9fa36b8545436d8c');


--
-- Data for Name: removed_files; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: reply_files; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.reply_files VALUES (4045128309015815, 4045128314015815, '\xbfb7512a04fd5e97647aa2445bc18306', 'fourth', 'bfb7512a0bffb1be3fad4b031fc7eb5d-2a42165170060148', 'bot', 'fourth/15/4045128309-af5ee836d8d9e95d9526175f');


--
-- Data for Name: scrubs; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.scrubs VALUES (1, 1, 0);


--
-- Data for Name: served_sources; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.served_sources VALUES (4045128300653803, 'other', 'bot');
INSERT INTO intake.served_sources VALUES (4045128300653803, 'other', 'line');
INSERT INTO intake.served_sources VALUES (4045128300653803, 'other', 'wa');
INSERT INTO intake.served_sources VALUES (4045128300653803, 'third', 'evolution');
INSERT INTO intake.served_sources VALUES (4045128300653803, 'third', 'generic');
INSERT INTO intake.served_sources VALUES (4045128300653803, 'third', 'meta');
INSERT INTO intake.served_sources VALUES (4045128300653803, 'third', 'twilio');
INSERT INTO intake.served_sources VALUES (4045128300653803, 'third', 'waha');
INSERT INTO intake.served_sources VALUES (4045128308694777, 'fourth', 'evolution');
INSERT INTO intake.served_sources VALUES (4045128308694777, 'fourth', 'evolution-refusing');
INSERT INTO intake.served_sources VALUES (4045128308694777, 'fourth', 'generic');
INSERT INTO intake.served_sources VALUES (4045128308694777, 'fourth', 'generic-busy');
INSERT INTO intake.served_sources VALUES (4045128308694777, 'fourth', 'twilio');
INSERT INTO intake.served_sources VALUES (1798555515033948, 'acme', 'bot');
INSERT INTO intake.served_sources VALUES (1798555515033948, 'acme', 'line');
INSERT INTO intake.served_sources VALUES (1798555515033948, 'acme', 'polled');
INSERT INTO intake.served_sources VALUES (1798555515033948, 'acme', 'wa');


--
-- Data for Name: settings_head; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.settings_head VALUES (1, 4045128312998795);


--
-- Data for Name: source_accounts; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.source_accounts VALUES (7935925920598533516, 4045128311067402, 'fourth', 'twilio');


--
-- Data for Name: sources; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.sources VALUES ('other', 'bot', 0, 0);
INSERT INTO intake.sources VALUES ('other', 'line', 0, 0);
INSERT INTO intake.sources VALUES ('third', 'meta', 0, 0);
INSERT INTO intake.sources VALUES ('third', 'twilio', 0, 0);
INSERT INTO intake.sources VALUES ('third', 'waha', 0, 0);
INSERT INTO intake.sources VALUES ('other', 'wa', 4045128301301135, 0);
INSERT INTO intake.sources VALUES ('third', 'generic', 4045128307305091, 0);
INSERT INTO intake.sources VALUES ('third', 'evolution', 4045128307648882, 0);
INSERT INTO intake.sources VALUES ('fourth', 'generic-busy', 4045128309069490, 0);
INSERT INTO intake.sources VALUES ('fourth', 'evolution', 4045128310246643, 0);
INSERT INTO intake.sources VALUES ('fourth', 'twilio', 4045128311067404, 0);
INSERT INTO intake.sources VALUES ('fourth', 'evolution-refusing', 4045128311079404, 0);
INSERT INTO intake.sources VALUES ('fourth', 'generic', 4045128311079407, 0);
INSERT INTO intake.sources VALUES ('acme', 'polled', 1798728319983494, 0);
INSERT INTO intake.sources VALUES ('acme', 'line', 1798728321286854, 0);
INSERT INTO intake.sources VALUES ('acme', 'bot', 1798728321373884, 0);
INSERT INTO intake.sources VALUES ('acme', 'wa', 1798728322452001, 0);


--
-- Data for Name: stored_workspaces; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.stored_workspaces VALUES (4045128307933201, 4045128307947825, 0, 0, 0, 'fourth', '\x0a06666f75727468109180f69edde0970722ec0868e61d73bbfd3e1e9efcfa33a604619805141013929ddaa7ade24e871e555ac973f4974133698abe96621151ab3439152bca5fa2605bba40c04550f04124ad43a01332a074f8eb9ff0d2a00a3ba34be58b8eb1d53b8f5c3000e18d58f25450fb1038b289facd580e97b56a29f7fae5b3d5dcec3494164d6677dd121e1bfc810caac8b82ee21182eac52e69510efd044d53db0425f6c53eedbc38c534d4f96db8400ec43b6ca13503e9182c175d135ffcf1cd1e9a74a10a5cfb638c29fdbc47abb02f99f7c089ef2dde8e93e0a9b96fd8b5168a8af9661cdbb5a9e6bf11a098a5903d3e052b30f270a76ebfadc8eb60dcdfcfc6b6e722cf112797924d40d4d957a4c1e251ff146049613f4aac2bb79ce6c18dc2d16fe9ce057418727b9a573fa1faae8c6591470c72386f6b97abced86ee28089d279be96737c9d397b0171edb5cffdef853c32a72c5420b04872e0ece016fa20751ac0ece5ef6070552b5ad4566e7f820a0731b365611b4deda0b601460c58d678ac3111bd8ceeec78ab09e9d416ba4ce57436e6e18e8c08ad0b972abb96a939fe55985d523b65e85cbed2f238fdddda6ca62e09be7713d402c503a5f0239d784fb5c25407124d64b3767fc624e8c67b7c5611cd3f83e1f2153fb10ccc3b7902bbb29fb497f6d4f93db8c6d694d49c65fbb96dc35db819da91fb9b00f73b0470472b23183fe2bf47d89eefec9cbe8ef9786188cbd74fa00bc1b25bccdd2f30f2cfbd409779d09c8c70ba33de98f7a6dbb932e7c4e4fb55eb46bcda195832a148f66df88b5cf09c2b81739c49876418055a887b1a4109fb4d4b964746415865dbcaaf16fc9c5129e379d32c210b4a871b86e5b13771dd11e1fe285f3103ca6d7dc2c38b47c2732ae34bf301def04a418b2c0895e489ff76ead449951c319c4cc61799bea4e5bd3b0f5c7478dfda0e6c47ce5dbb62871ff5d410c6f3a0f9336a045dc3f656564f30a1aee3ad6da802443e5d343979253ea62ec96702bef032abcf20e3adf4be3170f934040e796399c7f4019f43b005d6bf327e8fa429477caa6dc3db07a341de09d9a3efb9e1dc3a014fe2ebf1dd55a06208dc414e7acc856bd1ebee25151c66ed5c2b2785e00855f4d6a29df9a538e01808ada2b6d81511f45e42d84bdb6f97bb57e3fa308e54dd137984cebad1ce747e22bd1e6324436a676d0d650baf3e5b550debb1ddd3dd6afb22f74cd3d0ce913f18ea4799c0958bbe99297f25fecce5a989676f5864371ff26bf0f13064c4f2855f13f9cfbbfd290b0aab72fbb5bf51ba0a0bad4052c873b90e44126cf7d10134774c7798de8e7fe38eaf34c70bbdae24c1302dca98107d998f6c4fd08c7f3d05696a360177cefbd758c3ba0a0dc0c8e082c354b19cd3a0093efd1fbbc7faf10c0d68701b619b9811d405e67110293b5949b20d1c7721edb8dbfcf7c1873aacf157d29dc1621712c0771af1e0fb3bfeff48ceb0525d46c3ee5cac579941f9595e062e571c5988f6252680e338893ec8a2704b403637ff2fd72ad5ff34021e190b7d113424b9e43b99e068fe65fdff9b33b52d5bd12e1de4de1189262d1e26403714362ac40668e61d73bbfd3e1e51ad4a8579a6a2b4b17dcd192221995dbe3b4fccfc60506acc209ebe8c1a67be3170de0bb3b40bdac745906f979b263717c6afa092b8818ae8754e96dfe12662faacfe3206368e76160911cb04e581b676bf45fe7f79ee24902c1d8a97271d16c3aede5fe87ffcdacb9d2350eb825e3d5a28953418574e43187c41c6a948a253b3ea8a1da372e290a5328492589c1e96f9df06475a162326ca756f4c707755a14004747ea94955991c323b17c9ecb655457ba2ba07010e524f5c4ddf8b2d08c8c4bb035ffb92a5351e6216cc892512833676d48db7a79b08d2343dabd79f19d7194ef4b39290edecd1c72722c1bee855f6b74d7207c5ff50386613a7387085b28e964d6c2ec43a14fd6f47c8b8a4db0badf2c5c43d981666cc289def57153453e3028669056bfa81ee00ef701a9f6e62926a7d96b036c9dc0773065311a254b28f927e89729431bf61dcb37a63a3aed02b48b846fbfe0ed95d549dfb31133cfb80e7edaf1f72950d43cf701244f450faf839b8f1f696842aeb75f5146837eb4457b806443e8d079170b187c81d30b87c7753da580c89f51a48d6f1c3eea74e46c391cf0cc2e40a67c51cdb727253ff52307157f629183eaee51e4270c53a08a545bf4a0cdff8eb59bbb6b67c63be2e31b7274cf6b4617c7a433772d09acb6aa8b0049346b6b690d8a5edbd849567a82abc0cdb34eec3ad600aa4df5cee178ef49d0d16ce2245c0cb8e369992866341e5cce2f6cb9ee5734b91b8f724f21037716d42dbcac87fa36a06fe07e0e37a24d29e22431f3a6cf46d136bde512b8cda9a2016d09e10fcbedd4a1ac69e232c3b05fe8636786ef1e8333aff0e4f4870fe06e5f221c8da2950695e70d1829d6e746f8de27ff75ef3d9626ef9d31ffc6b9489a318b3975cd074082a1efc6cb37061cd3974f3de4a585ee4b6d72f2037381c89eebf2f1a99ecfe298a8f28ffa5d4c460428655df7f26755dc9e2d6dca3beffb8159dfa418b49f9b811ff99bc8bd4bca250e81e4cfeb68647f5db4bf7eaaadbfe1e00deb4aab5140eac59dc0243c0e685898805aa67fb17972598ca88c1ab8222b09157ab501893b8e2a28646e8a8642e1620995b0ce089bcded270293fd4977c19a8be250855457ac92c5082995d84aceccc6da98b7eed9bd7681178');
INSERT INTO intake.stored_workspaces VALUES (4045128307895741, 4045128312998795, 4045128307895741, -1522165436242520674, 0, 'deleted', '\x0a0764656c6574656410bddbf39edde0970718bddbf39edde0970730bddbf39edde09707');


--
-- Data for Name: upgrades; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: workspaces; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.workspaces VALUES ('other', 4045128301301135, 0, 0, 0, 0);
INSERT INTO intake.workspaces VALUES ('third', 4045128307648882, 0, 0, 0, 0);
INSERT INTO intake.workspaces VALUES ('fourth', 4045128316267406, 0, 2246399994021399, 0, 0);
INSERT INTO intake.workspaces VALUES ('acme', 1798728325928045, 0, 0, 0, 0);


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


