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

INSERT INTO albums._sqlx_migrations VALUES (1, 'initial', '2098-03-09 08:15:21.080127+00', true, '\xc0282fc49b9f9402a19be4b354d31200b0b853db96db250f12b693ef8d96c37689de8593d44daefa34390ba025f8d777', 33303171);
INSERT INTO albums._sqlx_migrations VALUES (2, 'format 2', '2098-03-09 08:15:21.114329+00', true, '\x6a78af12d05653ea0c17d2a3334a311d42da69e03829c940d4ed74c85ba84a978eaa9293058072ef37a5a47c7668a041', 32839830);
INSERT INTO albums._sqlx_migrations VALUES (3, 'format 3', '2098-03-09 08:15:21.147881+00', true, '\x14c01d5456876c38f595f0865902837dc8a5bb2a2a331c3a00b6a61f2d69be44ece853346c4f04e40371cfbb5553df62', 54352567);


--
-- Data for Name: albums; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.albums VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 5606589197613953821, 3811520515251037416, 4045191323568010, 4045191323568011, NULL, 3, 0, 0, 0, 0, 0, NULL, '\x22c38541a0578fb14ca6f819a4a99fa1', 'third', '\x28b52ffd2101a56d04002407b0005022c38541a0578fb14ca6f819a4a99fa101a30068696e2d686f757365016473686f70026402646c617465036137041b000e5f147fe3c78b05802667fd06a600020119033e02a003a00480050009f50a020b982564de7303a9e4a595d8100c6767656e657269630e0584960f12138a1408fc20072f6874ad19c53171c1fc3cc408c5d88f2d0c74b101');
INSERT INTO albums.albums VALUES (-5222109881076770099, 6958797248404258816, 3292936204666069045, -2799341752566967582, -2799341752566967582, 8614885266670658398, 4045191328230393, 4045191328230396, 4045191358230393, 1, 0, 0, 0, 0, 0, 'third/evolution', '\x6c408c75b001c96e0a0413e20710539c', 'third', '\x28b52ffd2101d4850400f406ae00506c408c75b001c96e0a0413e20710539c01a3006965766f6c75016473686f7002723230026668656164657203041b000e5f14802aebfc052b2ed606a60001011901d402a003a10201048005000781a4780040ecd2e13a6f58bc2ced01f9022aebfc03f509f40a000c0e13f9140bfcadbc0321a836a31b296c0f9127209f490f38e90368744207a29bfbc81c');
INSERT INTO albums.albums VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 8453604346520762227, 7053045865715004923, 1798791335004266, 1798791335004268, NULL, 3, 1, 0, 1, 0, 0, NULL, '\x376f041efc7805deca38f4910b4291d9', 'acme', '\x28b52ffd2101aa5d0400d406b00050376f041efc7805deca38f4910b4291d96473686f7002640264646f6e650368637573746f6d657204fdbe8c486c05a8a8b706a6000301190c6e02a1010303a102030483010203050009f50a020be4d090147a4f81df0def956afdbe8e0e95fdbe9f64b010f5138c486a1409fc1e92f264760a602a547d36dead7ee3a1c8d1d88ed8459507e2f5');
INSERT INTO albums.albums VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 7883119121947249856, 3642908880476464906, 1798791336872642, 1798791336872646, NULL, 3, 0, 0, 0, 0, 1, NULL, '\x376f041e1bc8a513228cf3285816aa5e', 'acme', '\x28b52ffd2101898d03008405ad0050376f041e1bc8a513228cf3285816aa5e6473686f7002640267686973746f7279036004fdbea8cac605f50806a60001011903e802a1030103a00480050008819a005b8976ac14f6d1fdf6b409f40a000c6013c2140707fc001e858b2e9f43be11549f7c3bb6d9f2a28a54a84b');
INSERT INTO albums.albums VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 3929776570866957456, 1798791337290611, 1798791337290612, NULL, 3, 0, 0, 1, 0, 0, NULL, '\x203d77349c36ff58252f5696c33a2076', 'acme', '\x28b52ffd2101a38d03003405af0050203d77349c36ff58252f5696c33a20760164343234320261370266706f6c6c656403613704fdbeaf2b7405c0d45c06a600010119044d02a1010103a004802ffe3d640c5142e95538d5ab0c0e730f13140afc80ecd527e31ef705c5e1313bbd52746b3da67e22aa09cd05ad89');
INSERT INTO albums.albums VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 1202553269360890154, 8453604346520762227, 1202553269360890154, 1798791338655980, 1798791338655982, 1798791398655980, 1, 0, 0, 0, 0, 1, 'acme/wa', '\xd82afb03828356bc31ee4d1fcbea0c63', 'acme', '\x28b52ffd2101c1a504009407ae0050d82afb03828356bc31ee4d1fcbea0c636473686f70026a636f6c6c656374696e670368637573746f6d6572041b000663fdbec400ee05267406a600010119041102a1030103a1020104810105000781a40050d82afb0323caa3e87dd84938c0ef9d5201ec0200ee03f509f40a00fdbec400ec1314267409fc800bd7bf39a8e67c28d3a0d47f832bfd074a51d526a731');
INSERT INTO albums.albums VALUES (-4453206919829502022, -3815264095726338048, 3253122017415919553, -2674142887691091968, -2674142887691091968, 6204983716469077152, 1798791338680303, 1798791338680304, 1798791398680303, 1, 0, 0, 0, 0, 1, 'acme/line', '\xd554bfee20979bfed1169e20b66130c7', 'acme', '\x28b52ffd2101c1650400b406ae0050d554bfee20979bfed1169e20b66130c76555026a552d637573746f6d6572026573686f72740304fdbec45ff005e56b06a600010119039502a1030103a1020104810105000781a4075cac0709a22cbdfb87c73801ef025ff003f509f40a000c646c696e650e13ef140bfcabbc036d832ab2de20b6d91941a51c34750f85a9b0ee1360b7ff6e5e0f');


--
-- Data for Name: conversations; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.conversations VALUES (-8164623290867449856, 3183472123270326470, 2636722697171661753, 4045191321558335, 4045191321558336, 2, 4045191321558335, '\xe6b38a31fbdff58e462636bde49213dc', 'other');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 3183472123270326470, -8060609175744582104, 4045191322142001, 4045191322142002, 1, 4045191322142001, '\x89a973287592273ce1c3b7216f235122', 'other');
INSERT INTO albums.conversations VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045191327972658, 4045191327972660, 8, 0, '\x22c38541d266187f4c92a79e8e3f98ee', 'third');
INSERT INTO albums.conversations VALUES (6958797248404258816, 3292936204666069045, -2799341752566967582, 4045191328230393, 4045191328230396, 1, 4045191328230393, '\x8b05783d62b0ef05b9dfde2057df050b', 'third');
INSERT INTO albums.conversations VALUES (5749513084197863424, -972173101348269535, -416486336649705122, 1772355601000000, 4045191329068091, 1, 4045191329068090, '\xbfb7512abcc60870e8ae35a29b24bd5f', 'fourth');
INSERT INTO albums.conversations VALUES (6958797248404258816, -972173101348269535, -3168870596266901815, 4045191330078263, 4045191330078266, 1, 4045191330078263, '\x0109110682ac77a2dc606b7dcb8b87b0', 'fourth');
INSERT INTO albums.conversations VALUES (6958797248404258816, -972173101348269535, -3611428374485574687, 4045191330662821, 4045191330662824, 1, 4045191330662821, '\x10d68b06694f599bed523cb32dd0d2a2', 'fourth');
INSERT INTO albums.conversations VALUES (6958797248404258816, 9031195499254496488, 438613050745233654, 4045191331079267, 4045191331079270, 1, 4045191331079267, '\x6ee13874d6ff9e0887e7c05368269668', 'fourth');
INSERT INTO albums.conversations VALUES (8883341473543094272, 474493762594999637, -1891343863465747779, 4045191331490180, 4045191331490181, 1, 4045191331490180, '\x93f36912c9df5b270fd4591ff350ef99', 'fourth');
INSERT INTO albums.conversations VALUES (-2531714981103271936, 4054541574312662116, 4788506259838219991, 1772355600000000, 1798618534127197, 1, 1798618534127196, '\xf5b8cda56eee3ada62a7e0306a24882b', 'acme');
INSERT INTO albums.conversations VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045191329000000, 4045191329127620, 5, 1798791334642864, '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -8210453592265616092, 1798791334693913, 1798791334693914, 1, 1798791334693913, '\xbebb051d910c0e7d70c57c041b52d159', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -8100757555913222519, 1798791336298061, 1798791336298062, 1, 1798791336298061, '\xb927caff0520b172d0184223c70aa979', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -8364113990130964624, 1798791336407650, 1798791336407651, 1, 1798791336407650, '\x054bd26605beec7ef866470a213b1d8e', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, 6197206012129562410, 1798791336639319, 1798791336639320, 1, 1798791336639319, '\x4f76f4c46417074b8c981f0953b1c1c9', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798791336914393, 1798791336914395, 7, 1798791335120533, '\x376f041ec9a16f35f1ad1d10463121f4', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -2767683042882566134, 1798791338490729, 1798791338490730, 1, 1798791338490729, '\x9662dae56bc29722c7945833267a57bc', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, -8578849400526709576, 1798791338671367, 1798791338671368, 1, 1798791338671367, '\xbff35c4ac44f9de918c28127b7d64f26', 'acme');
INSERT INTO albums.conversations VALUES (-8164623290867449856, 6342912524282248514, 1202553269360890154, 1798791338663210, 1798791338663211, 2, 1798791338663210, '\xd82afb036a24fc444029ae3a96225dce', 'acme');
INSERT INTO albums.conversations VALUES (-3815264095726338048, 3253122017415919553, -2674142887691091968, 1772355600000000, 1798791338680304, 1, 1798791338680303, '\xd554bfee53c5436f9ab0f612c0bc0a3f', 'acme');
INSERT INTO albums.conversations VALUES (-2531714981103271936, 4054541574312662116, 4069787822331965034, 1798791338720694, 1798791338720695, 4, 1798791338720694, '\x203d7734f1270a445beb68a0246caf41', 'acme');


--
-- Data for Name: decisions; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.decisions VALUES (0, '\xe6b38a314f97952abdaffb473fa5cc2d', 'other', NULL, '\xa600020105028150e6b38a317daff935fab9166925fdf80a03800401051b000e5f147fc53dd7');
INSERT INTO albums.decisions VALUES (0, '\xe6b38a31eaa6f107dcbf53aac9568af5', 'other', NULL, '\xa600020105028150e6b38a31fdc3ad79004064eead024e2503800401051b000e5f147fc605e2');
INSERT INTO albums.decisions VALUES (0, '\x89a97328c9f90faf1d3a0c33a7a8c4d7', 'other', NULL, '\xa60002010502815089a973282c033703ae9a88970e1ca89703800401051b000e5f147fce2cf7');
INSERT INTO albums.decisions VALUES (0, '\x22c38541c90c6d4934f060166b8e505a', 'third', NULL, '\xa60002010502815022c385417c29ddf1f94f8ff691fc28b603800401051b000e5f147fd1b59f');
INSERT INTO albums.decisions VALUES (0, '\x22c385417d77670d95d70f3a79b20448', 'third', NULL, '\xa60002010502815022c38541654a0fcccee2ce2c27d21e6603800401051b000e5f147fd20d1b');
INSERT INTO albums.decisions VALUES (0, '\x22c38541ce44c3960c22dcf5d2692681', 'third', NULL, '\xa60002010502815022c3854139ccc4e48ccbf51d151f8d2303800401051b000e5f147fd7c3b5');
INSERT INTO albums.decisions VALUES (0, '\x22c38541a1afb90e2e215beda8c6ac90', 'third', NULL, '\xa60002010502815022c38541c639a5eb3a8b4cf951f337ac03800401051b000e5f147fd803e2');
INSERT INTO albums.decisions VALUES (0, '\x22c3854177720854e381cb060985a071', 'third', NULL, '\xa60002010502815022c385417da52fa38dec1439b50a009403800401051b000e5f147fdde030');
INSERT INTO albums.decisions VALUES (0, '\x22c38541a20f047356622899bbe28785', 'third', NULL, '\xa60002010502815022c38541463078e95fc7280b7cf1069203800401051b000e5f147fde1f94');
INSERT INTO albums.decisions VALUES (0, '\x22c38541982564de7303a9e4a595d810', 'third', '\x22c38541a0578fb14ca6f819a4a99fa1', '\xa60001010202815022c38541418ab3a65cef4e8f944bac6003800401051b000e5f148004eb5c');
INSERT INTO albums.decisions VALUES (1, '\x22c38541ebc9aaa155f4a94a4e081212', 'third', '\x22c38541a0578fb14ca6f819a4a99fa1', '\xa70004010202815022c385411d78c51d08b3ee7401ee778703800401051b000e5f14802667fd0606');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1ef712dac65c6c8257d0ff2c3', 'fourth', NULL, '\xa6000201050281506d9f4fd109631b9e35a4130d70513ce803800401051b000e5f14802e8ba1');
INSERT INTO albums.decisions VALUES (0, '\xbfb7512a0bffb1be3fad4b031fc7eb5d', 'fourth', NULL, '\xa600020105028150bfb7512a04fd5e97647aa2445bc1830603800401051b000e5f148037e775');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1b1b087a678485262acf8e09c', 'fourth', NULL, '\xa7000201050281506d9f4fd182c1b851663fb0d7267bef7e03800402051b000e5f148038dbb60601');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1f2faaa8ba353377800f8ea76', 'fourth', NULL, '\xa6000201050281506d9f4fd17a47e7ccc93d38ed03d0c9ef03800401051b000e5f14803ea8da');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1ff7fa8dfc1f105bb50aebe8f', 'fourth', NULL, '\xa7000201050281506d9f4fd1be5bb79001c83e53bd28f87003800402051b000e5f148043cdfc0601');
INSERT INTO albums.decisions VALUES (0, '\xcea5ed3a31b88b81569c7c2b1a38a1d0', 'fourth', NULL, '\xa600020105028150cea5ed3a2958c42dd232dfd880700e0903800401051b000e5f14804782d5');
INSERT INTO albums.decisions VALUES (0, '\x10d68b06dd8603c61dc333ed11fc0173', 'fourth', NULL, '\xa60002010502815010d68b0699668dc2313703e8034c8be503800401051b000e5f148050611d');
INSERT INTO albums.decisions VALUES (0, '\xa51b37e6869d6c8205c1129fd13a74ce', 'fourth', NULL, '\xa600020105028150a51b37e657c0b31a853220040b2e5a2903800401051b000e5f148056c2c5');
INSERT INTO albums.decisions VALUES (0, '\x93f36912fece59ad8b8b5f46f5f26c9c', 'fourth', NULL, '\xa60002010502815093f36912b734e36660b91a35f563e98803800401051b000e5f14805ce2f2');
INSERT INTO albums.decisions VALUES (0, '\xf5b8cda592db7351bd21cea189c7b6cf', 'acme', NULL, '\xa700020105028150f5b8cda5ec88fbd7dc8e35a0981e307203800401051b000663fdbe85cc190603');
INSERT INTO albums.decisions VALUES (0, '\x6d9f4fd1e03643e5f18eaa86338e9b71', 'fourth', NULL, '\xa6000201050281506d9f4fd1eef8642b4c139eca5df5b78203800401051b000663fdbe87146f');
INSERT INTO albums.decisions VALUES (0, '\xbebb051d162bbe74834cd5bb51911085', 'acme', NULL, '\xa600020105028150bebb051ddffa87844ccbd726120a420503800401051b000663fdbe87b52a');
INSERT INTO albums.decisions VALUES (0, '\x376f041ee4d090147a4f81df0def956a', 'acme', '\x376f041efc7805deca38f4910b4291d9', '\xa600010101028250376f041e347b535c16f553904e2a663550376f041e5597510b9d4b05a9d52d64af03800401051b000663fdbe8d7878');
INSERT INTO albums.decisions VALUES (1, '\x376f041e097412fe0a4ccb6252bd1a0d', 'acme', '\x376f041efc7805deca38f4910b4291d9', '\xa700050102028150376f041e2a3d727e9caa3d82482396ed0381030401051b000663fdbe9f64b00606');
INSERT INTO albums.decisions VALUES (0, '\xb927caff65e613b7f3f8cb2cc856baa9', 'acme', NULL, '\xa600020105028150b927caff9d286ac21186dc6821c5804403800401051b000663fdbea04305');
INSERT INTO albums.decisions VALUES (0, '\x054bd26681853dbf192faab80cdc846f', 'acme', NULL, '\xa600020105028150054bd2663569d9ce0918d7125859186503800401051b000663fdbea1dce0');
INSERT INTO albums.decisions VALUES (0, '\x4f76f4c4c4200ad4d4a5d395bafe5d85', 'acme', NULL, '\xa6000201050281504f76f4c4d01630edd8daf24c643e550d03800401051b000663fdbea5744a');
INSERT INTO albums.decisions VALUES (0, '\x376f041e7460e4202dbc802e402f623b', 'acme', NULL, '\xa700020105028150376f041ef62d7b8dc1e8b734b419df9c03800402051b000663fdbea94c680601');
INSERT INTO albums.decisions VALUES (0, '\x376f041e77fd8d585a462654648fbe6f', 'acme', NULL, '\xa700020105028150376f041ebbe02eca6bdf59e2d5cd0c6e03800402051b000663fdbea9abcf0601');
INSERT INTO albums.decisions VALUES (0, '\x203d77342ffe3d640c5142e95538d5ab', 'acme', '\x203d77349c36ff58252f5696c33a2076', '\xa600010102028150203d7734f84878abada05727edf6c14a03800401051b000663fdbec0d45c');
INSERT INTO albums.decisions VALUES (0, '\x9662dae58c012a39e48cd4319e98beff', 'acme', NULL, '\xa6000201050281509662dae5112bd1da0a20cf4b5fc4afc803800401051b000663fdbec1a7b9');
INSERT INTO albums.decisions VALUES (0, '\xd82afb0395e9eb47d0a3cfa2a2d7ad25', 'acme', NULL, '\xa600020105028150d82afb03d3518ee2052cc524431db89d03800401051b000663fdbec477a0');
INSERT INTO albums.decisions VALUES (0, '\xbff35c4ad72fd6b710f4e8dd14f50fbf', 'acme', NULL, '\xa600020105028150bff35c4ad7e77859fadcb2dde4003cc403800401051b000663fdbec477a0');
INSERT INTO albums.decisions VALUES (0, '\x203d77349da6b37ddbe1eeb870f146ef', 'acme', NULL, '\xa700020105028150203d7734ab7b497e13d0177940b6989203800401051b000663fdbec542b70603');
INSERT INTO albums.decisions VALUES (0, '\x203d773439e63c854d95ea86e20458ed', 'acme', NULL, '\xa700020105028150203d7734c2e3720572a5e32ef2f06bf003800401051b000663fdbec542b70603');
INSERT INTO albums.decisions VALUES (0, '\x203d77343b501b089a4c29358e25c5b0', 'acme', NULL, '\xa700020105028150203d773485764c7b70ba0baccd49e16903800401051b000663fdbec542b70603');


--
-- Data for Name: feed; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.feed VALUES (4045191321566679, 2636722697171661753, 'other', '\x28b52ffd210146f501000403a3006473686f700264028201a10050e6b38a317daff935fab9166925fdf80a03a24f97952abdaffb473fa5cc2d01185803fc5c3ca2164d201566519f', 4045191321566679);
INSERT INTO albums.feed VALUES (4045191321617890, 2636722697171661753, 'other', '\x28b52ffd210146f501000403a3006473686f700264028201a10050e6b38a31fdc3ad79004064eead024e2503a2eaa6f107dcbf53aac9568af501185803fc5c3ca2164d201566519f', 4045191321617890);
INSERT INTO albums.feed VALUES (4045191322152183, -8060609175744582104, 'other', '\x28b52ffd2101491d02007403a3006473686f70026764656c61796564028201a1005089a973282c033703ae9a88970e1ca89703a2c9f90faf1d3a0c33a7a8c4d701185702fcbee8432a09681701', 4045191322152183);
INSERT INTO albums.feed VALUES (4045191322383775, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c385417c29ddf1f94f8ff691fc28b603a2005022c38541c90c6d4934f060166b8e505a011858', 4045191322383775);
INSERT INTO albums.feed VALUES (4045191322406171, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c38541654a0fcccee2ce2c27d21e6603a2005022c385417d77670d95d70f3a79b20448011858', 4045191322406171);
INSERT INTO albums.feed VALUES (4045191322780597, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c3854139ccc4e48ccbf51d151f8d2303a2005022c38541ce44c3960c22dcf5d2692681011858', 4045191322780597);
INSERT INTO albums.feed VALUES (4045191322797026, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c38541c639a5eb3a8b4cf951f337ac03a2005022c38541a1afb90e2e215beda8c6ac90011858', 4045191322797026);
INSERT INTO albums.feed VALUES (4045191323181104, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c385417da52fa38dec1439b50a009403a2005022c3854177720854e381cb060985a071011857', 4045191323181104);
INSERT INTO albums.feed VALUES (4045191323197332, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c38541463078e95fc7280b7cf1069203a2005022c38541a20f047356622899bbe28785011857', 4045191323197332);
INSERT INTO albums.feed VALUES (4045191323580351, 2668574494492621642, 'third', '\x28b52ffd210141bd0100c402a300a30068696e2d686f757365016473686f700264015022c38541a0578fb14ca6f819a4a99fa1028200a10002fcb3fb515b10fa7d', 4045191323580351);
INSERT INTO albums.feed VALUES (4045191325739868, 2668574494492621642, 'third', '\x28b52ffd2101585d0200d403a400a30068696e2d686f757365016473686f700264015022c38541a0578fb14ca6f819a4a99fa1028200a10003a2982564de7303a9e4a595d81001187a03fcd7a40fb3fa512b1cfa7d', 4045191325739868);
INSERT INTO albums.feed VALUES (4045191325790900, 2668574494492621642, 'third', '\x28b52ffd210141bd0100c402a300a30068696e2d686f757365016473686f700264015022c38541a0578fb14ca6f819a4a99fa1028200a10002fcb3fb515b10fa7d', 4045191325790900);
INSERT INTO albums.feed VALUES (4045191327934461, 2668574494492621642, 'third', '\x28b52ffd2101585d0200d403a400a30068696e2d686f757365016473686f700264015022c38541a0578fb14ca6f819a4a99fa1028200a10003a2ebc9aaa155f4a94a4e08121201187a03fcd7a40fb3fa512b1cfa7d', 4045191327934461);
INSERT INTO albums.feed VALUES (4045191327987218, 2668574494492621642, 'third', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a1005022c38541326c8676e3f6974ce498734603a2005022c385416ed9a9635b49653b79209ce8011858', 4045191327987218);
INSERT INTO albums.feed VALUES (4045191328128940, 2668574494492621642, 'third', '\x28b52ffd21012f790100a200a30068696e2d686f757365016473686f70026463686174028203a1005022c38541326c8676e3f6974ce4987346', 4045191328128940);
INSERT INTO albums.feed VALUES (4045191328231395, 1788534120781812151, 'third', '\x28b52ffd210117b90000a200a300600160026002820aa1003b05da1131a4f211ca', 4045191328231395);
INSERT INTO albums.feed VALUES (4045191328247510, -2799341752566967582, 'third', '\x28b52ffd210150cd0100b402a300a3006965766f6c75016473686f700272323001506c408c75b001c96e0a0413e20710539c028200a10003fcb3e3ff26746699fb1814', 4045191328247510);
INSERT INTO albums.feed VALUES (4045191328467873, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd109631b9e35a4130d70513ce803a200506d9f4fd1ef712dac65c6c8257d0ff2c3011858', 4045191328467873);
INSERT INTO albums.feed VALUES (4045191329081205, -416486336649705122, 'fourth', '\x28b52ffd210142110200a300a3006462757379016473686f70026463686174028201a10050bfb7512a04fd5e97647aa2445bc1830603a20050bfb7512a0bffb1be3fad4b031fc7eb5d011857', 4045191329081205);
INSERT INTO albums.feed VALUES (4045191329143734, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd182c1b851663fb0d7267bef7e03a200506d9f4fd1b1b087a678485262acf8e09c011857', 4045191329143734);
INSERT INTO albums.feed VALUES (4045191329523930, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd17a47e7ccc93d38ed03d0c9ef03a200506d9f4fd1f2faaa8ba353377800f8ea76011858', 4045191329523930);
INSERT INTO albums.feed VALUES (4045191329861116, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd1be5bb79001c83e53bd28f87003a200506d9f4fd1ff7fa8dfc1f105bb50aebe8f011858', 4045191329861116);
INSERT INTO albums.feed VALUES (4045191330096495, -4043423286778190941, 'fourth', '\x28b52ffd210117b90000a200a300600160026002820aa1001b047865dfc6dff2b6', 4045191330096495);
INSERT INTO albums.feed VALUES (4045191330096496, -4043423286778190941, 'fourth', '\x28b52ffd210117b90000a200a300600160026002820aa1003b343572fd8ad12fbd', 4045191330096495);
INSERT INTO albums.feed VALUES (4045191330104021, -3168870596266901815, 'fourth', '\x28b52ffd21015a7d02000404a300a3006965766f6c75016473686f70027731353535303130028201a10050cea5ed3a2958c42dd232dfd880700e0903a231b88b81569c7c2b1a38a1d001185703fc5c748038212c96ad8f4101', 4045191330104021);
INSERT INTO albums.feed VALUES (4045191330679771, -4043423286778190941, 'fourth', '\x28b52ffd210117b90000a200a300600160026002820aa1001b7d4e48aefb4aae82', 4045191330679771);
INSERT INTO albums.feed VALUES (4045191330685213, -3611428374485574687, 'fourth', '\x28b52ffd21015a7502000404a300a3006965766f6c75016473686f70027731353535303139028201a1005010d68b0699668dc2313703e8034c8be503a2dd8603c61dc333ed11fc017301185803fc5cd381948cc5b2c53728', 4045191330685213);
INSERT INTO albums.feed VALUES (4045191331094054, -4043423286778190941, 'fourth', '\x28b52ffd210117b90000a200a300600160026002820aa1003b05da1131a4f211ca', 4045191331094054);
INSERT INTO albums.feed VALUES (4045191331103429, 438613050745233654, 'fourth', '\x28b52ffd210168cd0200b404a300a3006965766f6c75017773686f70402d7265667573696e6702723230028201a10050a51b37e657c0b31a853220040b2e5a2903a20050a51b37e6869d6c8205c1129fd13a74ce01185703fcd239797e5ae30bc364c2', 4045191331103429);
INSERT INTO albums.feed VALUES (4045191331504882, -1891343863465747779, 'fourth', '\x28b52ffd210144210200a300a300667477696c696f01642b31303002642b323030028201a1005093f36912b734e36660b91a35f563e98803a2005093f36912fece59ad8b8b5f46f5f26c9c011858', 4045191331504882);
INSERT INTO albums.feed VALUES (1798791334579225, 4788506259838219991, 'acme', '\x28b52ffd210147d50100f4026434323432026136028201a10050f5b8cda5ec88fbd7dc8e35a0981e307203a292db7351bd21cea189c7b6cf01185802fcb852618680f342', 1798791334579225);
INSERT INTO albums.feed VALUES (4045191331504883, -416486336649705122, 'fourth', '\x28b52ffd210146310200a300a30068696e2d686f757365016473686f70026463686174028201a100506d9f4fd1eef8642b4c139eca5df5b78203a200506d9f4fd1e03643e5f18eaa86338e9b71011858', 1798791334663279);
INSERT INTO albums.feed VALUES (1798791334704426, -8210453592265616092, 'acme', '\x28b52ffd21014a2502008403a3006473686f700268726573746f726564028201a10050bebb051ddffa87844ccbd726120a420503a2162bbe74834cd5bb5191108501185802fcbfe8432a09681701', 1798791334704426);
INSERT INTO albums.feed VALUES (1798791335030560, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798791335030560);
INSERT INTO albums.feed VALUES (1798791335082104, 5817805196553266749, 'acme', '\x28b52ffd2101581502001403a4006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003a2e4d090147a4f81df0def956a01189b04fcd7a40fb3fa510b41209541519f', 1798791335082104);
INSERT INTO albums.feed VALUES (1798791335131284, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798791335131284);
INSERT INTO albums.feed VALUES (1798791335152036, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798791335152036);
INSERT INTO albums.feed VALUES (1798791336256688, 5817805196553266749, 'acme', '\x28b52ffd2101581502001403a4006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003a2097412fe0a4ccb6252bd1a0d01187c04fcd7a40fb3fa510b41209541519f', 1798791336256688);
INSERT INTO albums.feed VALUES (1798791336313605, -8100757555913222519, 'acme', '\x28b52ffd2101460502004403a3006473686f70026464656164028201a10050b927caff9d286ac21186dc6821c5804403a265e613b7f3f8cb2cc856baa901185802fcbbe8432a09681701', 1798791336313605);
INSERT INTO albums.feed VALUES (1798791336341922, -8100757555913222519, 'acme', '\x28b52ffd21012f5d01003402a2006473686f70026464656164028201a10050b927caff9d286ac21186dc6821c58044010090ca1d2c', 1798791336341922);
INSERT INTO albums.feed VALUES (1798791336418528, -8364113990130964624, 'acme', '\x28b52ffd21014a2502008403a3006473686f70026876616e6973686564028201a10050054bd2663569d9ce0918d7125859186503a281853dbf192faab80cdc846f01185802fcbfe8432a09681701', 1798791336418528);
INSERT INTO albums.feed VALUES (1798791336653898, 6197206012129562410, 'acme', '\x28b52ffd21014b2d02009403a3006473686f7002696469736d6973736564028201a100504f76f4c4d01630edd8daf24c643e550d03a2c4200ad4d4a5d395bafe5d8501185802fcb8e8875412d00f02', 1798791336653898);
INSERT INTO albums.feed VALUES (1798791336863927, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041efc7805deca38f4910b4291d9028200a10003fcb3fb518b2290fab4a84f', 1798791336863927);
INSERT INTO albums.feed VALUES (1798791336883463, 5817805196553266749, 'acme', '\x28b52ffd21012f550100f8a2006473686f700264028201a10050376f041e4a2f2281dfc78b004175eb7502cc517bc0422a896324', 1798791336883463);
INSERT INTO albums.feed VALUES (1798791336883464, 5817805196553266749, 'acme', '\x28b52ffd2101417501000402a3006473686f7002640150376f041e1bc8a513228cf3285816aa5e028200a10003fcb3fb518b2290fab4a84f', 1798791336883463);
INSERT INTO albums.feed VALUES (1798791336905832, 5817805196553266749, 'acme', '\x28b52ffd210146f501000403a3006473686f700264028201a10050376f041ef62d7b8dc1e8b734b419df9c03a27460e4202dbc802e402f623b01185803fc5c3ca2164d201566519f', 1798791336905832);
INSERT INTO albums.feed VALUES (1798791336930255, 5817805196553266749, 'acme', '\x28b52ffd21012f550100f8a2006473686f700264028201a10050376f041ef62d7b8dc1e8b734b419df9c02cc517bc0422a896324', 1798791336930255);
INSERT INTO albums.feed VALUES (1798791336930256, 5817805196553266749, 'acme', '\x28b52ffd210146f501000403a3006473686f700264028201a10050376f041ebbe02eca6bdf59e2d5cd0c6e03a277fd8d585a462654648fbe6f01185803fc5c3ca2164d201566519f', 1798791336930255);
INSERT INTO albums.feed VALUES (1798791336951248, -125370385556502901, 'acme', '\x28b52ffd21015a2d02007403a4006473686f700266657261736564015013e7bc09ecaaee1c76e0bf4195221bfa028200a10003a2e943891eb7e71e83fd269e1901187a03fcd7a40fb3c6901a0e7a5d', 1798791336951248);
INSERT INTO albums.feed VALUES (1798791337245135, -125370385556502901, 'acme', '\x28b52ffd210143f501002403a3006473686f700266657261736564015013e7bc09ecaaee1c76e0bf4195221bfa028203a1006d44f76e1b26ef8100a2cca402fcccc6432a09681701', 1798791337245135);
INSERT INTO albums.feed VALUES (1798791337245136, -125370385556502901, 'acme', '\x28b52ffd2101439501006402a3006473686f700266657261736564015013e7bc09ecaaee1c76e0bf4195221bfa028202a10002fcccce43ea16681701', 1798791337245135);
INSERT INTO albums.feed VALUES (1798791337245137, -125370385556502901, 'acme', '\x28b52ffd21011fd5000098a2006473686f700266657261736564028204a0010090ca1d2c', 1798791337245135);
INSERT INTO albums.feed VALUES (1798791337304730, 4069787822331965034, 'acme', '\x28b52ffd2101424d0100f864343234320261370150203d77349c36ff58252f5696c33a2076028200a10002fc674f3043c0e924', 1798791337304730);
INSERT INTO albums.feed VALUES (1798791337338969, 4069787822331965034, 'acme', '\x28b52ffd2101424d0100f864343234320261370150203d77349c36ff58252f5696c33a2076028200a10002fc674f3043c0e924', 1798791337338969);
INSERT INTO albums.feed VALUES (1798791338447964, 4069787822331965034, 'acme', '\x28b52ffd210159fd01001403a464343234320261370150203d77349c36ff58252f5696c33a2076028200a10003a22ffe3d640c5142e95538d5ab01187a03fcd7a40f679b61a6961366', 1798791338447964);
INSERT INTO albums.feed VALUES (1798791338502073, -2767683042882566134, 'acme', '\x28b52ffd21014a1502003403a3006473686f700268726564028201a100509662dae5112bd1da0a20cf4b5fc4afc803a28c012a39e48cd4319e98beff01185803fc5d3ca409e4422a83223b01', 1798791338502073);
INSERT INTO albums.feed VALUES (1798791338665588, 1202553269360890154, 'acme', '\x28b52ffd210147b50100a402a3006473686f70026a636f6c6c656374696e670150d82afb03828356bc31ee4d1fcbea0c63028200a10002fcc8ce87d42dd00f02', 1798791338665588);
INSERT INTO albums.feed VALUES (1798791338686368, 1202553269360890154, 'acme', '\x28b52ffd21014c350200a403a3006473686f70026a636f6c6c656374696e67028201a10050d82afb03d3518ee2052cc524431db89d03a295e9eb47d0a3cfa2a2d7ad2501185802fcb9e8875412d00f02', 1798791338686368);
INSERT INTO albums.feed VALUES (1798791338686369, -8578849400526709576, 'acme', '\x28b52ffd2101491502006403a3006473686f70026770656e64696e67028201a10050bff35c4ad7e77859fadcb2dde4003cc403a22fd6b710f4e8dd14f50fbf01185802fcbecc432a09681701', 1798791338686368);
INSERT INTO albums.feed VALUES (1798791338714475, -2674142887691091968, 'acme', '\x28b52ffd210148bd0100b402a30065552d626f74026a552d637573746f6d65720150d554bfee20979bfed1169e20b66130c7028200a10002fcc99ecff516e50701', 1798791338714475);
INSERT INTO albums.feed VALUES (1798791338738359, 4069787822331965034, 'acme', '\x28b52ffd210147d50100f4026434323432026137028201a10050203d7734ab7b497e13d0177940b6989203a29da6b37ddbe1eeb870f146ef01185802fcb852618680f342', 1798791338738359);
INSERT INTO albums.feed VALUES (1798791338738360, 4069787822331965034, 'acme', '\x28b52ffd210147d50100f4026434323432026137028201a10050203d7734c2e3720572a5e32ef2f06bf003a239e63c854d95ea86e20458ed01185802fcb852618680f342', 1798791338738359);
INSERT INTO albums.feed VALUES (1798791338738361, 4069787822331965034, 'acme', '\x28b52ffd210147d50100f4026434323432026137028201a10050203d773485764c7b70ba0baccd49e16903a23b501b089a4c29358e25c5b001185802fcb852618680f342', 1798791338738359);


--
-- Data for Name: history; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.history VALUES (1, 4045191331876332, NULL, '16752 5 730', '1798791334.206486');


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

INSERT INTO albums.last_claims VALUES (4045191321652513, 'other', 'bot');
INSERT INTO albums.last_claims VALUES (4045191322419266, 'third', 'bot');
INSERT INTO albums.last_claims VALUES (4045191328458943, 'fourth', 'bot');
INSERT INTO albums.last_claims VALUES (1798791335030560, 'acme', 'bot');


--
-- Data for Name: marks; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.marks VALUES (4045191331876333);
INSERT INTO albums.marks VALUES (4045191331876334);


--
-- Data for Name: messages; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.messages VALUES (-5325368344623541698, -8164623290867449856, 3183472123270326470, 2636722697171661753, 2636722697171661753, 106474571884634871, 7484810304858584394, 4045191321540650, 4045191321540651, NULL, 268, 0, 0, 0, 0, 0, 0, '\xe6b38a317daff935fab9166925fdf80a', 'other', NULL, '\x28b52ffd2101f955040074050ad9010a013d121673686f701a041a053a0d206f66204a08637573746f6d657258016a0c0899f1f2880f1090d4e681028201497b10acb093fec7e29707c20104d201027761d8010118ab221208aa10abb093fec7e2970713fc3e969405fefc041d2eabcde96fee91858d608bdc947d7ae15221f6aa33476c96146e006623436fb510067332688118');
INSERT INTO albums.messages VALUES (-5325368344623541698, -8164623290867449856, 3183472123270326470, 2636722697171661753, 2636722697171661753, 106474571884634871, 5351629039483036516, 4045191321558335, 4045191321558336, NULL, 949, 0, 0, 0, 1, 0, 0, '\xe6b38a31fdc3ad79004064eead024e25', 'other', NULL, '\x28b52ffd6101e4002d0800d34e30b4a4a6a6b4246f3df3c9cfb27bbc495a69d5deda6bc6145f50f20b84bf370c5690edc7969ae4ff58534c69df26794bf3ac97e4d7eb4f6338b03253c86637323841c5cc38a2415abd46315e462b8ed420c7168cd4f00223324e9e46ac170a3b989025938009810062830cc96f4c127ea8e0708aaa94f1584c73c9b7deb867fc4db392db735b7afe497b5a4b5e6a7569cbac4f5dea5d77f5bf6733fb7e5edce4f61282bf9890379b33688340cd0406cb3f054313a3890af6a61698e18c312f39620218fc9cc7b85f737180db756fcf7a4ab3d8ca8fe2b3aec04a9fb09e39f66d10c5c063ed9faeb40903d5b3180b3aa8d545112f668ea6be81cc58add0604e492d1003');
INSERT INTO albums.messages VALUES (-5325368344623541698, -8164623290867449856, 3183472123270326470, -8060609175744582104, -8060609175744582104, 106474571884634871, -8060609175744582104, 4045191322142001, 4045191322142002, NULL, 277, 0, 0, 0, 0, 0, 0, '\x89a973282c033703ae9a88970e1ca897', 'other', NULL, '\x28b52ffd61010200750400c4050ae2010a013d121973686f701a0764656c617965643a0f206f664a08637573746f6d657258016a0b089af1f2880f10e886db4382014d7b10b38ab8fec7e29707aa01c20104d201027761d8010118b2221208b110b28ab8fec7e2970712fc3e969205f6fcc14215dd94a57356d8dafc05c9679caf18a04da1a4ebfedb74c97954600e88fa63fe644e4943cd03');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 6464646482137519929, 5606589197613953821, -519103183730874632, 4045191322366721, 4045191322366722, NULL, 1020, 0, 0, 0, 1, 0, 0, '\x22c385417c29ddf1f94f8ff691fc28b6', 'third', NULL, '\x28b52ffd61012b01ed0900835139f7a4db5bcfc9cc2f89b3f51a97fd969766edadbd664cf105f95e600a7dbd6105b63c6bd7e7c94fdccf7a9a66b7e5ae38f35b5a4b6338b03220c866375833e38846e9137ee06f3a328a41facc0ff5325a111b8d18af1ca9418e2d18c9c28e10c62826f985bd9b9b1b27e30f23d638441f7edc21938009810072830cc96f4c127ea8e0708a0a2723da234f2e2d2ec95c4bacb7a79b3caf3d4d7acfebcd5397a7a6b59b769bbd9b3c9bf7e66fb3ddfedcf85eef4f7237b9c5f88bc910f8a1a8caa0292b6f3667d006815ab581a189d144057b53b1d99fa20af668409f2c668119ce180303222620fc50fb81182dc278aa6e3e8cf99a7d8135db22a4363e6ec56db78b03e640912b1c99b916c95066df22c7ba37545c9a974116807a2128eb0b5990303672e8340be2e8627088bab7e9fd0df0418416abd582716e14');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 6464646482137519929, 5606589197613953821, -1578281917532684243, 4045191322378517, 4045191322378518, NULL, 355, 0, 0, 0, 0, 0, 0, '\x22c38541654a0fcccee2ce2c27d21e66', 'third', NULL, '\x28b52ffd61015000350600d4070ab0020a013d12160a08696e2d686f757365120473686f701a041a0620323a0e206f66204a01375208437573746f6d657258016a0c089af1f2880f1088ecbeb401820195017b22222c226872656164a00197c2c6fec7e29707aa01b20104c20104d2010767656e65726963d801011896221208951096c2c6fec7e297071bfc3e96602d14e787c51304f917d350710b65ac792487e594edc0a9d8c9df20c5a96263ebe66a9c7022f6571c38a9aeccedeb2b01466c05ad1fe5de40654490435a6df2964601');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, -7438111665012342340, 5606589197613953821, 8652436185103672814, 4045191322769796, 4045191322769797, NULL, 1038, 0, 0, 0, 1, 0, 0, '\x22c3854139ccc4e48ccbf51d151f8d23', 'third', NULL, '\x28b52ffd61013d01050a00a3113abe7b6c77c65a5b5ae6f3ec3a53aef749b3f6d65e33a6f8827c2f3085bedeb0826b4d7ed65ccd9a4f5f961c7f5c9665e7b7b496c67060654490cd6e46981947344a9ff0037fd391510cd2677ea897d18a23a311e3952335c8b105236e1c41c218c524bfb0777373e3642c62c47af96142972832099810082037c890fcc624e1870a0ea7a87032a23df294be537dcfd273db7169527bd28df1d55f57cdfdbdf6fe5ad25eee7f73fea649cb7e31273579ad6f723bc25f4c86c00f4555064d5979b33983360ad4aa0dd02a08740252154013a3890af6a662b33f4515ecd1803e59cc02339c3106f6444c20fc99f27e0583daa938fb6c4c6d760afe8ccc87dbb8722ed079fb8840171476c3bd9a4b94846996aa764c0f87ccf50a337c047823c211bf38113a93230ea07041735dec0d9256d9b1956be2613910bc56db517462');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, -7438111665012342340, 5606589197613953821, -3569203968989839061, 4045191322777135, 4045191322777136, NULL, 373, 0, 0, 0, 0, 0, 0, '\x22c38541c639a5eb3a8b4cf951f337ac', 'third', NULL, '\x28b52ffd6101620065060074080ac2020a013d12160a08696e2d686f757365120473686f701a041a09756e6b6e6f776e20323a11206f66204a01375208437573746f6d657258016a0c089af1f2880f1098c7c8f20282019e017b22222c22223a226872656164a001b1ecdefec7e29707aa01b20107c20104d2010767656e65726963d8010118b0221208af10b0ecdefec7e2970719fc3e96902d14eb0f94f748f402a821c939d45b5355e572d4df859340d41653781d6f496ff7fa95181ee4824cb8933746bd011492ab79bdd5373900725aadbfa20301');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 7889820865260293791, 5606589197613953821, 8919811868936310383, 4045191323172728, 4045191323172729, NULL, 1036, 0, 0, 0, 1, 0, 0, '\x22c385417da52fa38dec1439b50a0094', 'third', NULL, '\x28b52ffd61013b01150a00c3513ad772d2dcbe3c79a6e6cf7ae36ebbe59d76edadbd664cf105f95e600a7dbd6105b8534ad2ecfbc5b5fc26bfe4693369ee8a33bfa5b53486032b63886c7673c8cc38a251fa841ff89b8e8c62903ef343bd8c5634017d474623c62b476a90630b460a610491318a497e61efe6e6c6c958c4884534441454c82460422080e02033e03726093f54703845859311ed9107d3ee71cffad4a7e6d87e5fc99aaf3fcd6dde9bedc6dfac24cfa6b51bdf6f62dec9af3f8937d6bcc9ed087f3119023f1455193465e5cde60cda2850ab364d405f0134319aa8606f2a36fb5354c11e0de893c52c30c31963604dc40420fc54cab85f7371805bf34b1f00bee3b6dbfec9e396cc3b22e46041c31a59d4809bac978629d98103de2ea71dcc9e0e8809710afc9a21a0204ef37f78b6b22ecced8847a63be6de2ce9e5005cdf22815aedabd04601');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 7889820865260293791, 5606589197613953821, -745531348349316651, 4045191323180186, 4045191323180187, NULL, 371, 0, 0, 0, 0, 0, 0, '\x22c38541463078e95fc7280b7cf10692', 'third', NULL, '\x28b52ffd610160004d0600f4070ac0020a013d12160a08696e2d686f757365120473686f701a041a09696e6720323a11206f66204a01375208437573746f6d657258016a0b089bf1f2880f1090d7f55582019e017b22222c226872656164a0019cb9f7fec7e29707aa01b20107c20104d2010767656e65726963d80101189b2212089a109bb9f7fec7e297071bfc03b2046ca1487f98bc47a0133f0d45cea1dc1a2f65e539c5224c2e1601ca6861ace8d8175d2da79dc49e1f67622a2578fbbd66c524aea0e24db9e5c0f6df72745a6dbb890301');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 2918616691679134684, 5606589197613953821, 6505030170053037857, 4045191323568010, 4045191323568011, 4045191323568011, 415, 0, 0, 0, 0, 0, 0, '\x22c38541418ab3a65cef4e8f944bac60', 'third', '\x010101696e2074696d65', '\x28b52ffd610173009d060044080acd020a013d12160a08696e2d686f757365120473686f701a041a07696e2074696d6522013d3a0f206f66204a01375208437573746f6d657258016a0c089bf1f2880f1090caec8e028201ad017b226c6872656164a0018c8f8fffc7e29707aa01b20104c20104d2010767656e65726963d8010112188b2212088a108b8f8fffc7e297071efc3e166e03976e2d5d7963e13e9891db36c0f0b2c0da013bc393951dde358319d54a71377c42645da4d24fd817fb950e745597e3065b48c6811272adef545ca1a94ea69b03eba7d502106d14');
INSERT INTO albums.messages VALUES (-5222109881076770099, 4449888470775824384, 3292936204666069045, 2668574494492621642, 2918616691679134684, 5606589197613953821, 4962236751739739430, 4045191325779094, 4045191325779095, 4045191323568011, 415, 0, 0, 0, 0, 0, 0, '\x22c385411d78c51d08b3ee7401ee7787', 'third', '\x0101016f666665726564', '\x28b52ffd610173009d060044080acd020a013d12160a08696e2d686f757365120473686f701a041a076f66666572656422013d3a0f206f66204a01375208437573746f6d657258016a0c089df1f2880f10f08fc0f3028201ad017b226c6872656164a00198899680c8e29707aa01b20104c20104d2010767656e65726963d80101121897221208961097899680c8e297071efc3e166e03976e2d5d7963e13e9891db36c0f0b2c0da013bc393951dde358319d54a71377c42645da4d24fd817fb950e745597e3065b48c6811272adef545ca1a94ea69b03eba7d502106d14');
INSERT INTO albums.messages VALUES (-5222109881076770099, 6958797248404258816, 3292936204666069045, -2799341752566967582, -2799341752566967582, -2799341752566967582, 65699620010604456, 4045191328230393, 4045191328230396, 4045191328230396, 468, 0, 0, 0, 0, 0, 0, '\x6c408c75780040ecd2e13a6f58bc2ced', 'third', '\x0101016669727374206368696c64', '\x28b52ffd6101ac000d0700f388226313994364b31b45666066e388c628466cb462bc72a40639b80021883316190aff5414950553098c283c217fafe76708fc4232eaa682ca237d65706aca163c813b4322ee86e70f83505f785341f13bdd3819bf18b1a0fa38e10799044c0804902832037e63124fed4571c61bf3c9d72b6d0ca076461315ec4dc566544fc1aa5f400c04339c31068615131ffcd7a01c20e02f19ec48e4442e098f0f0c5903cdbf95d28557c5ef2134421e1fbc3cba5c45ab7cd010893280f8032499009acd8487e31004edc0dabdfacc0a49e4884ec67e0c590dca3c4288d3e95d7886af48');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, 7510419291050783736, 1772355601000000, 4045191328448668, NULL, 316, 0, 0, 0, 0, 0, 0, '\x6d9f4fd109631b9e35a4130d70513ce8', 'fourth', NULL, '\x28b52ffd6101290075050024070a89020a013d12160a08696e2d686f757365120473686f701a041a0767656e657269633a0f206f6620918090cd066a0c08a0f1f2880f10f8baf8d50182017f7b22222c3630315430393a30303a3031a0019d81b981c8e29707aa01c20104d201d80101189c2212089b109c81b981c8e2970716fc3e96c9c0cb58b53310b936175df206d24968d3730151ee10b1af0f88e1192e7c842b6f63f41100235aad8f92c28fca241ce09556cbb38858');
INSERT INTO albums.messages VALUES (7545692133245200601, 5749513084197863424, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, -2036533602698211895, 1772355601000000, 4045191329068091, NULL, 337, 0, 0, 0, 0, 0, 0, '\xbfb7512a04fd5e97647aa2445bc18306', 'fourth', NULL, '\x28b52ffd61013e0055050094060a9e020a013d12120a0462757379120473686f701a041a0c67656e657269632d3a14206f6620918090cda1f1f2880f1090f1bb2082018922222c3630315430393a30303a3031a001bce8de81c8e29707aa01c20104d201d8010118bb221208ba10bbe8de81c8e2970719fc3e96ce80e7f1abe0480cf74e1a64c9d29931a8b51822f47c5c9f2c23f6639c5ba98ed4edc737815b810594b34df94c2e158d0397fc9d9948ad7c681f01');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, -7304545732008760545, 4045191329000000, 4045191329127620, NULL, 857, 0, 0, 0, 1, 0, 0, '\x6d9f4fd182c1b851663fb0d7267bef7e', 'fourth', NULL, '\x28b52ffd61018900a5080023d239df6e6b2bce185bf29fb75bce35addb5b7bcd98e20bb0bea0371452054fdadfe7f75bdb6d527f5ead6be6be969657f3c46737358d21ad8c6c7683c5cc287b8d88bc46344a9ff0037fd391518c97d18a2335c8c10508723491c518a5f814f5851620195178e2e4356261c0870f51640cf825604220804891c1f85792d9cb4af126332e49de2bd766a69cbc76f77f7e5bfde6b5629dc912f7dc6b6937d7e435b9e5a5b6d59abdc92db6087f797c37e6f6db7a2fce1dea26fc565340d206682ba0d6f159fa9a3b6996d82cebad990cd0c468a282bda9d8ec4f51057b34a04f16b3c00c678c799110130efc726b70d080dee4516dd28a274d9c645cf20da5955166e0cd91c6d07b2e9a7260fb51a5564b927c62');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, -7664949197362979644, 1772355602000000, 4045191329510937, NULL, 357, 0, 0, 0, 0, 0, 0, '\x6d9f4fd17a47e7ccc93d38ed03d0c9ef', 'fourth', NULL, '\x28b52ffd610152001d060084080ab2020a013d12160a08696e2d686f757365120473686f701a041a11616e7377657265642062792073746166663a19206f66205801620608928090cd066a0c08a1f1f2880f10c087d1f301820193017b22222c3630315430393a30303a3032a0019aecf981c8e29707c20104d2010767656e65726963d801011899221208981099ecf981c8e2970715fc3e96902cd4e1cfb93063c300d4d5031b7a75ab5a3f48288375d2abab62b09b6b48a124e118a8c979adafe6347b14d603c4d46adb15110b');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, 5587629788345447149, 1772355603000000, 4045191329845621, NULL, 346, 0, 0, 0, 0, 0, 0, '\x6d9f4fd1be5bb79001c83e53bd28f870', 'fourth', NULL, '\x28b52ffd610147003d060054080aa7020a013d12160a08696e2d686f757365120473686f701a041a0a2073746166663a12206f66205802620608938090cd066a0c08a1f1f2880f10a0c69c9303820196017b227574686f72222c362d30332d30315430393a30303a30a001f6a28e82c8e29707c20104d2010767656e65726963d8010318f5221208f410f5a28e82c8e2970718fc3e96902c14e02fbab05dc350d3d59b4d7bf472849af6ca9e6a2c76f19c76aaf81ceebfcb40a2659a8cf96012b6de0afa7622630e7c4e9675b55a3016c402');
INSERT INTO albums.messages VALUES (7545692133245200601, 6958797248404258816, -972173101348269535, -3168870596266901815, -3168870596266901815, -3168870596266901815, 5245495673210204317, 4045191330078263, 4045191330078266, NULL, 385, 0, 0, 0, 0, 0, 0, '\xcea5ed3a2958c42dd232dfd880700e09', 'fourth', NULL, '\x28b52ffd610170001d060034080ace020a013d122a0a0965766f6c75120473686f701a1731353535303130097368617265642069643a4a58016a0b08a2f1f2880f10d8e5a825820186017b226b6579222c2272656d6f74654a22393837366c416c7d7d8a010f732e757073657274bbbc9c82c8e29707aa01c2010474657874ca010dd201d8010118ba221208b710400116fcd7a01c200c40d687dce991ccf80447f2f02da443fb22289fe5660037b4afea50317d73191c1d570f4731cb2071f7e55753c36f4a4ef44560c18f2201');
INSERT INTO albums.messages VALUES (7545692133245200601, 6958797248404258816, -972173101348269535, -3611428374485574687, -3611428374485574687, -3611428374485574687, 5245495673210204317, 4045191330662821, 4045191330662824, NULL, 359, 0, 0, 0, 0, 0, 0, '\x10d68b0699668dc2313703e8034c8be5', 'fourth', NULL, '\x28b52ffd61015400ed050074080ab4020a013d122a0a0965766f6c75120473686f701a17313535353031391a097368617265642069643a4a58016a0c08a2f1f2880f1088b187bc0282017b7b226b6579222c2272656d6f74654a22416c74223a6e756c6c7d7d8a010f732e757073657274a993c082c8e29707c2010474657874d201d8010118a8221208a510a893c082c8e2970713fc3e96d1c021117e769258e03b83d84e7990d0b5e71d6f012ae91f16600857c089365f906c5f65761b5fd4b9cc5004befa2812');
INSERT INTO albums.messages VALUES (7545692133245200601, 6958797248404258816, 9031195499254496488, 438613050745233654, 438613050745233654, 438613050745233654, 3924054059088350271, 4045191331079267, 4045191331079270, NULL, 352, 0, 0, 0, 0, 0, 0, '\xa51b37e657c0b31a853220040b2e5a29', 'fourth', NULL, '\x28b52ffd61014f00f50500b388216313993964b31b3b66c6118dd928c690f887b1d18af1ca911ae4e0022b0d2eb486c23f154565c15402230a4f9edcdcdcf0fc6110ea0b6f2ab8297ea71b27e58805811d2730219380098100424566c06f4ce2093e3d7d9d975a91b4fa43b2c9c60406cb3f8500b5339a26a06f8aeafc425a93a8606f8a8119d553b0ea1710c3673863cc0b4b4c12fcd7a01c209c5f5a0894329ade789d39cb65f725b27a9e9b5080d67a20e4354da642ff2878fb7463beeb5cc1795abd8411268b04');
INSERT INTO albums.messages VALUES (7545692133245200601, 8883341473543094272, 474493762594999637, -1891343863465747779, -1891343863465747779, -1891343863465747779, -2599602939256253270, 4045191331490180, 4045191331490181, NULL, 229, 0, 0, 0, 0, 0, 0, '\x93f36912b734e36660b91a35f563e988', 'fourth', NULL, '\x28b52ffd2101d265050044080ab2010a013d12140a067477696c696f12042b3130301a042b3230301a03534d313a0548656c6c6f4a58016a0c08a3f1f2880f10a09bdee90182013d7b22426f6479222c224622222c224d5322534d31222c22546f223a22227d8a0108a00186d3f282c8e29707aa01c2010474657874d201d801011885221208841085d3f282c8e297070dfc3e96cec029e1503e9d6d1f850a29d040972299a824ff90df952a032b36b2d82825a5e97f');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4788506259838219991, 4788506259838219991, 4788506259838219991, -4526452514735750505, 1772355600000000, 1798618534127197, NULL, 351, 3, 0, 0, 0, 0, 0, '\xf5b8cda5ec88fbd7dc8e35a0981e3072', 'acme', NULL, '\x28b52ffd61014e004d0500f3c6192313193664b39b3666c6118d61d0c3463162a31588a04103155adca84c94ea9cafdd5b8f59231606632801870c4c1a622462658b0b505c107ea8e0708a0a2723d2234f91346d481be11f9ea44d14950df057f99a92d4ea48a3471a8b2d8e3130c319635e42c40418fcd7a01c20ac2c9b160ba7aadfccc61fbf336a10c008f7aaddebc55822063bba41f8106855a48615b86d22516e838efe4692042ec15439e007144e2ac102');
INSERT INTO albums.messages VALUES (7545692133245200601, 4449888470775824384, -972173101348269535, -416486336649705122, -416486336649705122, -4043423286778190941, 5691919858357677027, 1772355604000000, 4045191331497954, NULL, 363, 0, 0, 0, 0, 0, 0, '\x6d9f4fd1eef8642b4c139eca5df5b782', 'fourth', NULL, '\x28b52ffd61015800bd0600930925476a90830b2c415a90430696d5c81a83e0704216d9ec468e99a9af049b4dfd222c266694631cd1287dc20ffc4d47463184bf370cbe8c561ca9410e2eb00469618e310aa6354a6b9df22ad5535fe966ea174b5ff0c6c92865c47a1991850f506460d268a30a2b32243f982d2e4091c1e60cda205033ff141519054313a3890af6a662b33f4515ecd1803e59cc02339c31e6c5444c18fcbcef5cf8f2b53f38cd98aff454c5eaef912857d8822736c6a65387c9aae9c9e29177f9be7d787e88c58d42e85270564f4519049c8c7903fca1d58e2e6a14');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -8210453592265616092, -8210453592265616092, 8453604346520762227, -8210453592265616092, 1798791334693913, 1798791334693914, NULL, 284, 0, 0, 0, 0, 0, 0, '\xbebb051ddffa87844ccbd726120a4205', 'acme', NULL, '\x28b52ffd610109006d0400f4050ae9010a013d121a73686f701a08726573746f7265643a1074657874206f66204a08637573746f6d657258016a0c08a6c1ddd90610a88bf1ca0282014f7b109b989ef4dbffc20104d201027761d80101189a22120899109a989ef4dbff980311fc3e969405fefc101d1cd59bf3ef1cb21337024d72ecb754865b8b180172205fab543fd883c09c5be43804');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, -8130357030632862488, 1798791335018293, 1798791335018294, 1798791335004268, 1053, 0, 0, 0, 1, 0, 0, '\x376f041e5597510b9d4b05a9d52d64af', 'acme', '\x008000000000000002010174776f', '\x28b52ffd610132012d0800638f31f7db7f2bc6d9fbd2c4f967de6bf9c94acbf7d6be79dff5025f5ef0a14a928293c4dab4d9ec64a61e9bddd39a77cff9574c4fbd2f8d61b23249c866374530a2c44c6c368e689056af518c97d18a46d6180489309af8c0201023968c0d2b4c908149a38d2a7c9019f01b93841f2a389ca22a653ca72ebf5933dda7c524c5b9cce7d6e7af1853b3f7d393779fbeccfaebabadd727c7be777df6b29266a5bd36b98d5cf017d42d6835b439833606d45ef4c50467bc095a0d6134319aa8606f6a8119ce18030b222615fc14cab85f7371801bbe0360809e075deca6a884c5d5f35a9d28ffb9d2e46de014b1897a0760aa2288b769086e896e6d0e9682d5f21273864b6c1e');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, 4706662844261349791, 1798791335120533, 1798791335120534, 1798791335004268, 1057, 0, 0, 0, 1, 0, 0, '\x376f041e2a3d727e9caa3d82482396ed', 'acme', '\x00800000000000000301016c617465', '\x28b52ffd61013601350800930e2f66ae66ffb9ea9cbb263369b7797692565abeb7f6cdfbae17f8f2820f559214985ff76b39b6dcec7fdb6d5ed2fe8ae9a9f7a5314c566606d9ec86091d689889cdc6110dd2ea358af1325ad1c81a8334a1c51ef70383418c581d0a384c908149a38d2a7c9019f01b93841f2a389ca22a653c16d35cf2ad37ee197fd3ace4f6dc969e7fd29ed692975a5dda32eb53977ad75dfdefd9ccbe9f1737b9bd84e02fa89bcd19b441527b5118139cf1294613a3890af6a61698e18c31302262021afc46f9ba75d6c26b981d6c83af448c99f560937db3a7b2b8b05ed729bec9f836f1014085f8a2600b150ca763939bedfbd7447258542c6299e8007ef492d26af11273866b691e');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -8100757555913222519, -8100757555913222519, 8453604346520762227, -8100757555913222519, 1798791336298061, 1798791336298062, NULL, 880, 0, 0, 0, 0, 1, 0, '\xb927caff9d286ac21186dc6821c58044', 'acme', NULL, '\x28b52ffd61013e00fd040064060a9e020a013d121673686f701a04646561643a0c206f6620422528033207657870697265644a08637573746f6d657258016a0c08a8c1ddd90610c899908e018201687b10b8c981f5dbffc20105d201027761d8010118ce8c80221208cd10ce8c80f5dbff980315fc3e969699b44a15729050d73918e966edd211a6959f9f82408c4f14f070754ff11e6529fef709fff948a00da0cf649b30a767390e01');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -8364113990130964624, -8364113990130964624, 8453604346520762227, -8364113990130964624, 1798791336407650, 1798791336407651, NULL, 284, 0, 0, 0, 0, 0, 0, '\x054bd2663569d9ce0918d71258591865', 'acme', NULL, '\x28b52ffd610109005d0400b4050ae9010a013d121a73686f701a0876616e69736865643a10206f66204a08637573746f6d657258016a0c08a8c1ddd90610d0fdb0c20182014f7b10e4e486f5dbffc20104d201027761d8010118e3221208e210e3e486f5dbff980312fc3e969405fefc101d1cd59bf3ef1cb21337024d72ecb754865b8b180172205f2bddeac0e58d627fe68489ae28');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 6197206012129562410, 6197206012129562410, 8453604346520762227, 6197206012129562410, 1798791336639319, 1798791336639320, NULL, 289, 0, 0, 0, 0, 0, 0, '\x4f76f4c4d01630edd8daf24c643e550d', 'acme', NULL, '\x28b52ffd61010e00650400c4050aee010a013d121b73686f701a096469736d69737365643a11206f66204a08637573746f6d657258016a0c08a8c1ddd90610d8f7ecb0028201517b10d9f694f5dbffc20104d201027761d8010118d8221208d710d8f694f5dbff980312fc3e969405fefc141d1cfd9bf3f41cb26337025772ecf0ef0c571ac104a441be6662bb03f7371a58981323fad1');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, -6670835951190352498, 1798791335004266, 1798791335004268, 1798791335004268, 1072, 0, 0, 0, 1, 0, 0, '\x376f041e347b535c16f553904e2a6635', 'acme', '\x00800000000000000101016f6e65', '\x28b52ffd61014501f50800735035fc536a9aded4977b4dcf9397952c4d13d3f2bdb56fde77bdc097177ca892a4205fad49fb31ed37e753d732dfec37bebf627aea7d690c9395c94336bb19a40817f69889cdc6110dd2ea358af1325ad1c81a8448790311194a29a5cac0d622462c982d2ee4104506237c8990a58d2a7c9019f01b93841f2a389ca22a653c369b38f732db7eefb97fffdf665af9d5a7f7f8eb7df1c7d4acdaa497ec1a6f5293643ecb5ecf93a4bff44d6e267fdda6c8a2c5040e5a362e1bf30f7de64fa0f6a223139cf1e60383309a184d54b037b5c00c678c814911131bfcaccab85f7371801b7cdb682ce88756ae59fd27ba48dcb9224624663febbda127c3b41959cb6502599408bb8ed2414806513825814b370506bd1b3dcb6a4f067332088518');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 7883119121947249856, -6759601827246135552, 1798791336872642, 1798791336872643, NULL, 254, 0, 0, 0, 0, 0, 0, '\x376f041e4a2f2281dfc78b004175eb75', 'acme', NULL, '\x28b52ffd2101d7f5030064050acb010a013d121673686f701a041a036f6c643a0b206f66206f6c6458036a0c08a8c1ddd90610d0eb8da0038201457b6f6c64142e686973746f7279c495a3f5dbffc20104d201027761d8010118c395a3f5dbff98030dfc038260b8bd26d7e82e72564fe34a1081cbee5ac1d9bb571dca06c0b6da08c59cd59d8305');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 7883119121947249856, 6540411176695273498, 1798791336872642, 1798791336872646, 1798791336872646, 1000, 0, 0, 0, 0, 0, 1, '\x376f041e9a005b8976ac14f6d1fdf6b4', 'acme', '\x0101016f6c646572', '\x28b52ffd61018c001d050044060af7020a013d121673686f701a041a056f6c013d3a0d206f66204230066e6f5f75726c58036a0c08a8c1ddd90610d0eb8da0038201b6686973746f72796e756c6c142ec795a3f5dbffc201056d65646961d201027761d80101120718c695a3f5dbff980316fcf85bba90741fd09e72f6c2c3119408712d0d37a32ac65dc74e61077d50bf8261407be28c1b975304890a8115621c009ab7a8c46a03067392688118');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, -2707016199716947702, 1798791336890450, 1798791336890452, NULL, 178, 2, 0, 0, 0, 0, 0, '\x376f041ef62d7b8dc1e8b734b419df9c', 'acme', NULL, '\x28b52ffd21019e5d030004050a7f0a013d121673686f701a041a0764656c657465644a08637573746f6d657258026a0c08a8c1ddd90610d0e0cca80378019ee0a4f5dbffc20104d20102776118d4a0221208d210d4a0a4f5dbff980308fc3e268fc95fb81ac6647ab45258be56ad70ba9caa5a5e06');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 5817805196553266749, 5817805196553266749, 8453604346520762227, 2204826110637929055, 1798791336914393, 1798791336914395, NULL, 294, 0, 0, 0, 0, 0, 0, '\x376f041ebbe02eca6bdf59e2d5cd0c6e', 'acme', NULL, '\x28b52ffd61011300a5040014060af3010a013d121673686f701a041a0c657261736564206c617465723a14206f66204a08637573746f6d657258026a0c08a8c1ddd90610a88f82b4038201587b6f757410dcdba5f5dbffc20104d20102776118db221208d910dbdba5f5dbff980313fc3e968e05f9fc231d277a38e7f839aceb370266722cba99867b2b810921d9d1835c5b0a0dea405056abae99f369cbd1');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 4069787822331965034, 1789554650953889823, 1772355600000000, 1798791337290612, 1798791337290612, 1101, 0, 0, 0, 1, 0, 0, '\x203d7734f84878abada05727edf6c14a', 'acme', '\x01008000000069a400100000000000000231300002', '\x28b52ffd61016401d5090073513718973f7b6df9cd64ee9ad25c3f3eaba7ed7b6bdfbcef7a812f2ff850254901896ba94ff36fbb33254dd2937c73cc4f7cf7362fb53486c9ca08229bdd4061c62033b37144036614e365b4a291350891a20c2968a5d1faf4148cda3ae76bf7dea31e23d68842175230210393461b55002143f283d9e2021417841f2a389ca2c2c988f6c813438303982849bed4ff5ed39affccd6d2dcbdc766ce26592ddf5c97d96ebdbf49f29df325f5de3ae3efa9edf99adcbcbac92d0130f8ab7fea3d2d2b3f39b96dc971148869bae18c37b4be68f64863b1c531066638630c6c8d9822fcfc57dcafb938c01d3f07d3d6e8c5135c3dc1039f2f2abb482361d79d3cbc6082fea05dc0691ae681a38d5c71c473a05acb472d907232d8fe86e24b96851a420041c64b1700db97d453c4c06c352b34e5848b020a6ae76001');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -2767683042882566134, -2767683042882566134, 8453604346520762227, -2767683042882566134, 1798791338490729, 1798791338490730, NULL, 284, 0, 0, 0, 0, 0, 0, '\x9662dae5112bd1da0a20cf4b5fc4afc8', 'acme', NULL, '\x28b52ffd61010900550400a4050ae9010a013d121a73686f701a087265643a1074657874206f66204a08637573746f6d657258016a0c08aac1ddd90610a8dcffe90182014f7b10ebf685f6dbffc20104d201027761d8010118ea221208e910eaf685f6dbff980312fc3e969405fefc101d1cd59bf3ef1cb21337024d72ecb754865b8b180172205fab54bf1ef835694ce624417134');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 1202553269360890154, 1202553269360890154, 8453604346520762227, -1841594331117279, 1798791338655980, 1798791338655982, 1798791338655982, 1041, 0, 0, 0, 0, 0, 1, '\xd82afb0323caa3e87dd84938c0ef9d52', 'acme', '\x00800000000000000101016669727374206f662074776f', '\x28b52ffd6101cc008d050054070aa0030a013d121c73686f701a0a636f6c6c656374696e671a0c206f662074776f22013d280130023a147465784230066e6f5f75726c4a08637573746f6d657258016a0c08aac1ddd90610e0ebe5b8028201c131ef8190f6dbffc20105d201027761d801011218ee221208ec10ee8190f6dbff980316fc3e966bc075d42c77d8f616a9aa2ace6dd7eb806e2fde2b170660debd169b985870619c274e26fe4468c1818fca5f0324e5e5c59c925c8205');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, 1202553269360890154, 1202553269360890154, 8453604346520762227, 1047892319157792024, 1798791338663210, 1798791338663211, NULL, 282, 0, 0, 0, 0, 0, 0, '\xd82afb03d3518ee2052cc524431db89d', 'acme', NULL, '\x28b52ffd61010700a5040064060ae7010a013d121c73686f701a0a636f6c6c656374696e671a07626c6f636b65643a0f74657874206f66204a08637573746f6d657258016a0c08aac1dd909fbc0282014d7b10acba90f6dbffc20104d201027761d8010118ab221208aa10abba90f6dbff980311fc3e969405fefc0c1d1cc59bf3ed1cb2f336024972ecee9c0cb712a10403f9d153721134ca17e62401dd3c');
INSERT INTO albums.messages VALUES (-4453206919829502022, -8164623290867449856, 6342912524282248514, -8578849400526709576, -8578849400526709576, 8453604346520762227, -8578849400526709576, 1798791338671367, 1798791338671368, NULL, 886, 0, 0, 1, 0, 0, 0, '\xbff35c4ad7e77859fadcb2dde4003cc4', 'acme', NULL, '\x28b52ffd61014400b50400e4050aa4020a013d121973686f701a0770656e64696e673a0f206f6620421c28014a08637573746f6d657258016a0c08aac1ddd90610d8fe90c00282016e7b1089fa90f6dbffc20105d201027761d801011888221208871088fa90f6dbff980315fc3e969681c14a73727031ed3ca7749db1d5910e966339d982181df4e3e10a9c62c0588aff71e33f97e2cc01b462f3cf995392dcd7');
INSERT INTO albums.messages VALUES (-4453206919829502022, -3815264095726338048, 3253122017415919553, -2674142887691091968, -2674142887691091968, -2674142887691091968, 6204983716469077152, 1772355600000000, 1798791338680304, 1798791338680304, 917, 0, 0, 0, 0, 0, 1, '\xd554bfee075cac0709a22cbdfb87c738', 'acme', '\x008000000000000001008000000069a40010000000000173686f7274', '\x28b52ffd61014b008d050084070aa4020a013d121d0a081205551a0a552d637573746f6d65721a0573686f727422013d280130024224280432066e6f5f75726c4a5801620608908090cd066a0c08aac1ddd9061098b3b2c40282017165787465726e616c327df1bf91f6dbffc20105d20104d801011218f0221208ef10f0bf91f6dbff980314fc3e1667c00b649fb135af7352ae58c01db170848f1a769237b7dc3481034c28e9080f05b9c1cb380c70aba0906668aff0b0d9e13309');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 4069787822331965034, -1757377831876061926, 1772355600000000, 1798791338698484, NULL, 322, 3, 0, 0, 0, 0, 0, '\x203d7734ab7b497e13d0177940b69892', 'acme', NULL, '\x28b52ffd6101310005050053c6172313194164b39b4166c6118d61d0c3463162a3158dac51080c5b08b9a9316d9df3b57beff18411ebb5c5042c266460d268a38a2b32243f982d2e407141f8a182c3292a9c8c688f3c53431f69f552b323cd1e692cb638c6c00c678c79b5101318fcd7a01c20ac7cd96db088facb4fe4109dd6991169ce805caeb4865048b00d132be71cef04b33377ff72b0b5280d5710c49127f0a26c9b014a562d4501');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 4069787822331965034, -900935784802500287, 1772355600000000, 1798791338711567, NULL, 336, 3, 0, 0, 0, 0, 0, '\x203d7734c2e3720572a5e32ef2f06bf0', 'acme', NULL, '\x28b52ffd61013f001d05007346182313191664b39b1666c6118d61d0c3463162a3158dac51480c48b87099b6cef9dabdf7e8c288f51ac34a16596460d268a38a2b32243f982d2e407141f8a182c3292a9c8c688f3c26d0d71bfa482b24b53bd2ec91c6628b630ccc70c698970e310118fcd7a01c20ac2cab150b99aadfdcc51fb033aa0e8f0aeeabdd79c564f63008ce6dc52f6f0a88f0bb3cdbd410d21b963ff2f533653c7ab50629a058b0b01c');
INSERT INTO albums.messages VALUES (-4453206919829502022, -2531714981103271936, 4054541574312662116, 4069787822331965034, 4069787822331965034, 4069787822331965034, 2667435110394054787, 1798791338720694, 1798791338720695, NULL, 457, 3, 0, 0, 0, 0, 0, '\x203d773485764c7b70ba0baccd49e169', 'acme', NULL, '\x28b52ffd6101b800c5060073c9222313192564b39b2566a67e1116f332ca318e680c831e368a21fcbd61f065b4a28ea3138dac51480c893051147e2a2926a792f44f4f6489c088c29327377f2a18ece1aacef9dabdf7be99fac59b5d02c9e114d0c734263262bdce18a38c3f6460d268a38a2b3224bf3149f8a182c3292a9c8c688f3cb5a9a92f8c3280668f34165b1c63608633c6c06888091bfcd7a01c20ecf8251be9381e1d66886e92e2663b5bc0b319208c09207e79e954a095c3f6c8bf2ba20ae183fbe0807e9bbc3eef95ce10ecfb7d50ecc89645ebb7d132b7004a56390201');


--
-- Data for Name: names; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.names VALUES (-8164623290867449856, 3183472123270326470, 2636722697171661753, 4045191321558335, 2, '\xe6b38a31fbdff58e462636bde49213dc928bd3dc36e8fb9b', 'other', ' chat customer ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 3183472123270326470, -8060609175744582104, 4045191322142001, 1, '\x89a973287592273ce1c3b7216f2351227769c55756941a44', 'other', ' customer delayed ', NULL);
INSERT INTO albums.names VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045191325779094, 8, '\x22c38541d266187f4c92a79e8e3f98eecea39f936491a9c2', 'third', ' 7 customer ', NULL);
INSERT INTO albums.names VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045191327972658, 8, '\x22c38541d266187f4c92a79e8e3f98ee61364772710417fb', 'third', ' chat ', NULL);
INSERT INTO albums.names VALUES (6958797248404258816, 3292936204666069045, -2799341752566967582, 4045191328230393, 1, '\x8b05783d62b0ef05b9dfde2057df050b6ac0781354f37f07', 'third', ' 200 ', NULL);
INSERT INTO albums.names VALUES (5749513084197863424, -972173101348269535, -416486336649705122, 1772355601000000, 1, '\xbfb7512abcc60870e8ae35a29b24bd5f61364772710417fb', 'fourth', ' chat ', NULL);
INSERT INTO albums.names VALUES (6958797248404258816, -972173101348269535, -3168870596266901815, 4045191330078263, 1, '\x0109110682ac77a2dc606b7dcb8b87b0c9326f985991e1b4', 'fourth', ' 15550100 987650100 ', NULL);
INSERT INTO albums.names VALUES (6958797248404258816, -972173101348269535, -3611428374485574687, 4045191330662821, 1, '\x10d68b06694f599bed523cb32dd0d2a29637289af87cd268', 'fourth', ' 15550199 ', NULL);
INSERT INTO albums.names VALUES (6958797248404258816, 9031195499254496488, 438613050745233654, 4045191331079267, 1, '\x6ee13874d6ff9e0887e7c053682696686ac0781354f37f07', 'fourth', ' 200 ', NULL);
INSERT INTO albums.names VALUES (8883341473543094272, 474493762594999637, -1891343863465747779, 4045191331490180, 1, '\x93f36912c9df5b270fd4591ff350ef99e8721fcccfdfcf91', 'fourth', ' 200 ', NULL);
INSERT INTO albums.names VALUES (-2531714981103271936, 4054541574312662116, 4788506259838219991, 1772355600000000, 1, '\xf5b8cda56eee3ada62a7e0306a24882b60adad909d210fa3', 'acme', ' 6 customer ', '\x437573746f6d6572');
INSERT INTO albums.names VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045191329000000, 5, '\x6d9f4fd1600f42062423d70e4d7b5c3e61364772710417fb', 'fourth', ' chat ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -8210453592265616092, 1798791334693913, 1, '\xbebb051d910c0e7d70c57c041b52d159c3f8fdce3a32f303', 'acme', ' customer restored ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798791335120533, 3, '\x376f041ec9a16f35f1ad1d10463121f4928bd3dc36e8fb9b', 'acme', ' chat customer ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -8100757555913222519, 1798791336298061, 1, '\xb927caff0520b172d0184223c70aa9794b77876d15b232e4', 'acme', ' customer dead ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -8364113990130964624, 1798791336407650, 1, '\x054bd26605beec7ef866470a213b1d8e3653e88fb106aa65', 'acme', ' customer vanished ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, 6197206012129562410, 1798791336639319, 1, '\x4f76f4c46417074b8c981f0953b1c1c926daceb6674cc4d6', 'acme', ' customer dismissed ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798791336914393, 4, '\x376f041ec9a16f35f1ad1d10463121f461364772710417fb', 'acme', ' chat ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -2767683042882566134, 1798791338490729, 1, '\x9662dae56bc29722c7945833267a57bcf380de5f9129b415', 'acme', ' customer released ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, 1202553269360890154, 1798791338663210, 2, '\xd82afb036a24fc444029ae3a96225dcebf571f28be5e88e9', 'acme', ' collecting customer ', NULL);
INSERT INTO albums.names VALUES (-8164623290867449856, 6342912524282248514, -8578849400526709576, 1798791338671367, 1, '\xbff35c4ac44f9de918c28127b7d64f26881acfb59dfba683', 'acme', ' customer pending ', NULL);
INSERT INTO albums.names VALUES (-3815264095726338048, 3253122017415919553, -2674142887691091968, 1772355600000000, 1, '\xd554bfee53c5436f9ab0f612c0bc0a3f4e2c09b877d1f5c6', 'acme', ' ucustomer ', NULL);
INSERT INTO albums.names VALUES (-2531714981103271936, 4054541574312662116, 4069787822331965034, 1798791338720694, 4, '\x203d7734f1270a445beb68a0246caf41117afcf58acdf56b', 'acme', ' 7 customer ', '\x437573746f6d6572');


--
-- Data for Name: never_updated; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.never_updated VALUES (1);


--
-- Data for Name: pauses; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.pauses VALUES (4045194929845620, 4045194929845620, 0, '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth', 'bot');


--
-- Data for Name: people; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.people VALUES (5594236501732979960, '\x2e694403d9e0326d20affd89e7e5753b', 'third', '\xa3006965766f6c7574696f6e016473686f7002817232303040732e77686174736170702e6e6574');
INSERT INTO albums.people VALUES (-6666134463071324005, '\xc44cccb43be84cbeb4eb8d95a6913b36', 'fourth', '\xa3006965766f6c7574696f6e016473686f70028277313535353031303040732e77686174736170702e6e65746d393837363530313030406c6964');
INSERT INTO albums.people VALUES (7840708522321238639, '\xc44cccb43be84cbeb4eb8d95a6913b36', 'fourth', '\xa3006965766f6c7574696f6e016473686f70028277313535353031303040732e77686174736170702e6e65746d393837363530313030406c6964');
INSERT INTO albums.people VALUES (1583551464712734299, '\xe1684f6cdf9ec8b7b813b1921a1e8a39', 'fourth', '\xa3006965766f6c7574696f6e016473686f70028177313535353031393940732e77686174736170702e6e6574');
INSERT INTO albums.people VALUES (-7885167659962611988, '\x530a3258d403271d5d6c3aba7ed6a40e', 'fourth', '\xa3006965766f6c7574696f6e017773686f704065766f6c7574696f6e2d7265667573696e6702817232303040732e77686174736170702e6e6574');


--
-- Data for Name: probes; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.probes VALUES (1, 1798791339001952);


--
-- Data for Name: purges; Type: TABLE DATA; Schema: albums; Owner: -
--



--
-- Data for Name: reply_counts; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.reply_counts VALUES (4045194929055267, 1, '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth');
INSERT INTO albums.reply_counts VALUES (4045194929456186, 1, '\xbfb7512abcc60870e8ae35a29b24bd5f', 'fourth');
INSERT INTO albums.reply_counts VALUES (4045194931478983, 1, '\x6ee13874d6ff9e0887e7c05368269668', 'fourth');


--
-- Data for Name: restores; Type: TABLE DATA; Schema: albums; Owner: -
--



--
-- Data for Name: reviews; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.reviews VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045191323160712, NULL, 0, 5, '\x22c3854106ad835752fc4fa07e511a4e', '\x22c38541ce44c3960c22dcf5d2692681', 'third', 'bot', '\xa6005022c3854106ad835752fc4fa07e511a4e018204a2005022c38541ce44c3960c22dcf5d26926810163626f7402a30068696e2d686f757365016473686f70026463686174031b000e5f147fdd908805815022c38541a1afb90e2e215beda8c6ac90065022c38541ce44c3960c22dcf5d2692681');
INSERT INTO albums.reviews VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045191327934461, 4045191327950014, 1, 1, '\x22c38541f7b97cf2817638c5b704b109', '\x22c38541ebc9aaa155f4a94a4e081212', 'third', '', '\xa5005022c38541f7b97cf2817638c5b704b109018200a1005022c38541ebc9aaa155f4a94a4e08121202a30068696e2d686f757365016473686f70026463686174031b000e5f14802667fd04a30063626f740163776879021b000e5f148026a4be');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, -8210453592265616092, 1798791334819852, NULL, 0, 4, '\xbebb051df179ef6436542869fa42160f', '\xbebb051d162bbe74834cd5bb51911085', 'acme', 'bot', '\xa50050bebb051df179ef6436542869fa42160f018203a20050bebb051d162bbe74834cd5bb519110850163626f7402a300687768617473617070016473686f700268726573746f726564031b000663fdbe89780c0650bebb051d162bbe74834cd5bb51911085');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798791336256688, NULL, 0, 1, '\x376f041edb717ae064387c4039fc957d', '\x376f041e097412fe0a4ccb6252bd1a0d', 'acme', '', '\xa40050376f041edb717ae064387c4039fc957d018200a10050376f041e097412fe0a4ccb6252bd1a0d02a300687768617473617070016473686f70026463686174031b000663fdbe9f64b0');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798791335131284, 1798791336287402, 1, 2, '\x376f041e94e9a9a18b24fb8cb31c14ca', '\x376f041efc7805deca38f4910b4291d9', 'acme', '', '\xa50050376f041e94e9a9a18b24fb8cb31c14ca018201a10050376f041efc7805deca38f4910b4291d902a300687768617473617070016473686f70026463686174031b000663fdbe8e389404a201696c6f6f6b6564206174021b000663fdbe9fdcaa');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, -8364113990130964624, 1798791336603111, NULL, 0, 3, '\x054bd266965c67724b4380d1b9d4cca5', '\x054bd26681853dbf192faab80cdc846f', 'acme', 'bot', '\xa50050054bd266965c67724b4380d1b9d4cca5018202a20050054bd26681853dbf192faab80cdc846f0163626f7402a300687768617473617070016473686f70026876616e6973686564031b000663fdbea4ade70650054bd26681853dbf192faab80cdc846f');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, 6197206012129562410, 1798791336807254, 1798791336835325, 1, 3, '\x4f76f4c432a371c2392a87fdb05080d8', '\x4f76f4c4c4200ad4d4a5d395bafe5d85', 'acme', 'bot', '\xa600504f76f4c432a371c2392a87fdb05080d8018202a200504f76f4c4c4200ad4d4a5d395bafe5d850163626f7402a300687768617473617070016473686f7002696469736d6973736564031b000663fdbea7cb5604a201696c6f6f6b6564206174021b000663fdbea838fd06504f76f4c4c4200ad4d4a5d395bafe5d85');
INSERT INTO albums.reviews VALUES (-8164623290867449856, 6342912524282248514, -2767683042882566134, 1798791338633778, 1798791338790991, 1, 3, '\x9662dae54d364497ca2121119b1b4805', '\x9662dae58c012a39e48cd4319e98beff', 'acme', 'bot', '\xa600509662dae54d364497ca2121119b1b4805018202a200509662dae58c012a39e48cd4319e98beff0163626f7402a300687768617473617070016473686f70026872656c6561736564031b000663fdbec3aa3204a30063626f7401696c6f6f6b6564206174021b000663fdbec6104f06509662dae58c012a39e48cd4319e98beff');


--
-- Data for Name: scrubs; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.scrubs VALUES (1, 1, 0);


--
-- Data for Name: settings_head; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.settings_head VALUES (1, 4045191333630673);


--
-- Data for Name: shared_watermark; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.shared_watermark VALUES (1, '\xa5001b000663fdbec3b459011b000663fdbec3b459021b000663fdbe868904031b000663fdc21a100404f4');


--
-- Data for Name: source_watermarks; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.source_watermarks VALUES ('acme', 'bot', '\xa5001b000663fdbe8cca86011b000663fdbaf30203021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('acme', 'line', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'evolution', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'evolution-refusing', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'generic', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'generic-busy', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('fourth', 'twilio', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('other', 'bot', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('other', 'line', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('other', 'wa', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'evolution', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'generic', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'meta', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'twilio', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('third', 'waha', '\xa5001b000663fdbe8cca86011b000663fdbe8cca86021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('acme', 'wa', '\xa5001b000663fdbe9f3f15011b000663fdbe9f3f15021b000663fdbe868904031b000663fdc21a100404f5');
INSERT INTO albums.source_watermarks VALUES ('acme', 'polled', '\xa5001b000663fdbec3b459011b000663fdbec3b459021b000663fdbe868904031b000663fdc21a100404f4');


--
-- Data for Name: stored_workspaces; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.stored_workspaces VALUES (4045191328401176, 4045191328401782, 0, 0, 0, 'fourth', '\x0a06666f7572746810988eb681c8e2970722ed0868e61d73bbfd3e1e859bd076f3c8da6fe5ebeeb0e12a02605dd25074b028eaba31849fd81f913d2bd5b3da5ed9f5bdfa7ab9a2bb6e2b151b768370da3a7ebd575e2dd5473be9696b83e3451da1d07eb957efc8cba6caa567b7cdf86545b200afd254ae70b47b17d3dd9e4192135f8d3a13fecde6c71ccef37bb5f3577761905b880243c687272ccb75e6f6870b1a00521b8f23614098617689023ef2ee454e32347dba78ed34747fdd519631ed744134752b6ff5e9557319a3d775cd231d410bc4c92808cf9a679f44b9c994ec0c50fc0327cc1fcfd24e084ce6fdf90946d77279c9b67ac65077c9344c850957424182c80faf8ef489a827ad22e99eb70d1a14ac6bfd6806647dbc9e49430af946bfc089bd89b34e04a10839853ddede93a5e15ecdc662c2c0d3767b2254108d0498fb536b24d321f6287616543c44cf364cf1250af853c011a1b8b237890810fd66d4f88ec0fc5d0ba0293828c08392f1638fdff0528c2079309fa94a687b3ac0a4e591cf8e565bac707b8774a221404f1b25a39aabefffffec4abd77a1c515cbc15c0c75b660d020ae575ebbe251ace98bae5f778716eea13aa31944bde31a644371e9d4a3c4aefb6f8a7fcb503faf9345cda8e255544cd9b8092a8896ab0559417ed0548048802fab12dbed50d3062fd3f95937afc21fa4d9d415320ddf1d32f0741caa500eb81bd5b622494770f9c7c2cd670b738615285f4e657369c1d0a520bc5a405687b9820f9606f4e5986cd6dbdb8e8aa8f90c7e4cc93918682f54488e642f7bce79673d9f1244c674321a912371242aeae6768f392cd5aeaf245bbb3c55efa099a554748107be9a3ac90a158ed1ff8b2ea14380b46a0c0ddaf2979865c5434b9f336985251e9723e3b2c38a8c32e31b134c6e40f3e56d08f71c5544aad5bc43adf10d52675f9d625fd950176b8b0ea6b2343bc0203f0ff01fe5a69003d743dc2f9252c0e1a33c6af1680a8238e14f3aa03e072b59b27d5dafa2cb2182397d8a38b14a13fa6a19c25d2f1e89c54970b650906577f5fc4ece81165912681f7bebc88cd2daf49eb8b7f391bc42de604506f8f663661fa4cf74247405b1f14adbca86ec8d2131736860849a206fdda26555486ae3e113c8af1415cda513359939701fe20516ac404c302eb0c1e18f421a687517e5c78533c466db8becb1447fe482ed57a339133e406b9838958ed2cc8318a581eb73ee6758abae420fb5679227b66542529c82a56e2ae373d201f17ced1300b02ea9291fed79a8afd1ee83a8dbec9772bf3d2e5c5d71e3f9e322a71baed705dc47a09399264e8cebc0e9c0a789eb4d8ab532180ff96a909292f8c3527f859c126941dddcbd555346175b7d19e4ddb66c6c6816020b53c2741d6e513129cb57f05046dbe4c7ab169c5e4353f6f06571e0195ecfd4210719f8fa0e2d44ec18f691e924f54bd99c8477c73988cd743f83b18be9e8e0695d91200804126729e18050ec66fd645de532377db6686fb1f3511dbd4b1570a0a85f2d2abca2317fbc229b5615f45bd697c6bd2f4802cfbfc5637d4bf6be26dec8df597314173ee81246b16db67baa5543f292d72ac30668e61d73bbfd3e1e94b4e5b44ea3e5ac31f10b12d5b60764b5c372600d5cf6acac47cf32e31c05a2a2626421666a067b9755334dce8b25360be9c1b32399ae454efb184007e24936ed3650e9b9448ffa4489d7532b34b51a6eddb37efaba7d4025ec1b96c151e140976738df774e226b87971f73c812d9b2078f1df476ab5d5970c9aacbf6ac797eb2b3d513f79cc61bf7a6d275b63684ed1b4dfbf7ad7feb1ced1e766bc5283e941a9bfd6021fc015c094ee2a820b6557b577a21c7a56f399509cc9c1a9d74fe507bdceba26163b125646822f8c506e6abd629ea8a40ecbf42467ed314ef532921c3475c1b7d73525c2798c9dcd12fef47939d8d023e38a75c83ff978a2d126f7f6ce2a8a135faddc6ee3a54dffa147b1dbb1f763df416605595f2abf38d5dd7605a68f08be9ec13e38574eda295455270f47641f1f47d3a4c47fe0ecf41b379da9e98e293ad3475986c662a13712d5f759f7cc1c235aa384e4af70d61248753fb13118e70bfdd5d90736ec8a526cff6e6fa52fbfc33872dd72e436754a40850527896105ec14e11bc98ae442d52a97e77b82ac46333500de663d3bc352b8bb7e51ab59c7d117827c6522438d65fe22b2e06ef21772e1f65d5d9cb9e7e10c2fcfa4df3e9a18b0c819e001e60c022a536764403012f08c397adb12e9f29555eb152a104725602747882670e8bf0f085e10cf9ade855f62e78088268fa1108376534cab30fa75ad99a259984739a6a071a36d19ab61c2c3fc45f79a05c4bf183e8852ebb5c38c57ffc8a9103cca3e1989b4101343d95f59a84ffa7a31f63ca08a93139c9a278c17701e084cd934c19b8320a35892fddfe4ea20e167d429fb7ddae0885e862799fbc48657cdddcfebabbfaec42b6feb80fadf5ebfb0dc3694b3a5f2a76726f4eba8792862d9e982f4ba0d10f010b7c9b620a462d3d7d51530058b98f5cfed1577ba2cbfcb8e0b935bc06b0144f943ed332b0958e7c7d3f484dcdc3dc68a5acf1393a1939da7c4aca4cb031958e5e47bb1de9ba9076c35bfa46d35995ad931af0efe5ca236e1de836f7435b9fa179dedcba0dd83e153c9b8f8a4d982edd463bc2b7a86bd50c10d784458dad52611ce523279916d59d72c45ec5e97cff1a59ed7172bf2dbeba9ca8ea1c2be918b5a64acfe404a78b8578a8');
INSERT INTO albums.stored_workspaces VALUES (4045191328380126, 4045191333630673, 4045191328380126, 8744320100660224910, 0, 'deleted', '\x0a0764656c6574656410dee9b481c8e2970718dee9b481c8e2970730dee9b481c8e29707');


--
-- Data for Name: threads; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.threads VALUES (4045191322378517, '\x22c38541d266187f4c92a79e8e3f98ee', '\x22c385415fc6cfd636ae76be92e47080', 0, 0);
INSERT INTO albums.threads VALUES (4045191322777135, '\x22c38541d266187f4c92a79e8e3f98ee', '\x22c3854181d53148efc6b05c3ec45da4', 0, 0);
INSERT INTO albums.threads VALUES (4045191323180186, '\x22c38541d266187f4c92a79e8e3f98ee', '\x22c38541120dde6e6898f18031cba6c6', 0, 0);
INSERT INTO albums.threads VALUES (4045191325779094, '\x22c38541d266187f4c92a79e8e3f98ee', '\x22c385416ff4d0fe9654b9d40f2d8d74', 0, 0);
INSERT INTO albums.threads VALUES (0, '\x6d9f4fd1600f42062423d70e4d7b5c3e', '\x6d9f4fd1600f42062423d70e4d7b5c3e', 1772355603000000, 4045191329845621);


--
-- Data for Name: tombstones; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.tombstones VALUES ('\x22c38541326c8676e3f6974ce4987346', 'third', 1, NULL);
INSERT INTO albums.tombstones VALUES ('\x13e7bc096d44f76e1b26ef8100a2cca4', 'acme', 1, NULL);
INSERT INTO albums.tombstones VALUES ('\x13e7bc09ecaaee1c76e0bf4195221bfa', 'acme', 1, NULL);


--
-- Data for Name: turns; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.turns VALUES (-8164623290867449856, 3183472123270326470, 2636722697171661753, 4045191321540651, 4045194922131336, 0, NULL, NULL, 3, 2, '\xe6b38a314f97952abdaffb473fa5cc2d', '\xe6b38a31fbdff58e462636bde49213dc', 'other', 'bot', '\xad00656f746865720163626f7402a300687768617473617070016473686f700264636861740350e6b38a31fbdff58e462636bde49213dc0450e6b38a31fbdff58e462636bde49213dc056277610682a80050e6b38a314f97952abdaffb473fa5cc2d011b000e5f147fc4d82b021b000e5f147fc4d82a031b000e5f147fc53dd704190334081b000e5f147fc53dd70a821b000e5f147fc4d82a1b000e5f147fc4d82b0cf5a80050e6b38a31eaa6f107dcbf53aac9568af5011b000e5f147fc51d40021b000e5f147fc51d3f031b000e5f147fc605e2041905dd081b000e5f147fc605e20a821b000e5f147fc51d3f1b000e5f147fc51d400cf50703081b000e5f1556617f88091b000e5f147fcddb880a1b000e5f147fc78c820ba2000101010ca1001b4e32392d22230eac');
INSERT INTO albums.turns VALUES (-8164623290867449856, 3183472123270326470, -8060609175744582104, 4045191322142002, 4045194922346840, 4045191322142002, NULL, NULL, 1, 1, '\x89a97328c9f90faf1d3a0c33a7a8c4d7', '\x89a973287592273ce1c3b7216f235122', 'other', 'bot', '\xae00656f746865720163626f7402a300687768617473617070016473686f70026764656c61796564035089a973287592273ce1c3b7216f235122045089a973287592273ce1c3b7216f235122056277610681a8005089a97328c9f90faf1d3a0c33a7a8c4d7011b000e5f147fce0532021b000e5f147fce0531031b000e5f147fce2cf70419033d081b000e5f147fce2cf70a821b000e5f147fce05311b000e5f147fce05320cf50701081b000e5f155664c958091b000e5f147fd125580a1b000e5f147fcfb3970ba400010101031b000e5f147fd12558051b000e5f155664c9580ca1001b487402f1ac5c2f850e6462757379');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045191323172729, 4045194923550306, 0, NULL, NULL, 3, 2, '\x22c3854177720854e381cb060985a071', '\x22c38541120dde6e6898f18031cba6c6', 'third', 'bot', '\xae006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c38541120dde6e6898f18031cba6c6056767656e657269630682a8005022c3854177720854e381cb060985a071011b000e5f147fddbf79021b000e5f147fddbf78031b000e5f147fdde03004190634081b000e5f147fdde0300a821b000e5f147fddbf781b000e5f147fddbf790cf5a8005022c38541a20f047356622899bbe28785011b000e5f147fdddc9b021b000e5f147fdddc9a031b000e5f147fde1f940419039b081b000e5f147fde1f940a821b000e5f147fdddc9a1b000e5f147fdddc9b0cf50703081b000e5f1556772662091b000e5f147fe382620a1b000e5f147fdfa6340ba2000101010ca1001bb35fb084db2992e00da2001b000e5f147fe3a9100100');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045191322366722, NULL, NULL, NULL, NULL, 4, 2, '\x22c38541c90c6d4934f060166b8e505a', '\x22c385415fc6cfd636ae76be92e47080', 'third', 'bot', '\xae006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c385415fc6cfd636ae76be92e47080056767656e657269630682a8005022c38541c90c6d4934f060166b8e505a011b000e5f147fd17302021b000e5f147fd17301031b000e5f147fd1b59f04190624081b000e5f147fd1b59f0a821b000e5f147fd173011b000e5f147fd173020cf5a8005022c385417d77670d95d70f3a79b20448011b000e5f147fd1a116021b000e5f147fd1a115031b000e5f147fd20d1b0419038b081b000e5f147fd20d1b0a821b000e5f147fd1a1151b000e5f147fd1a1160cf50704091b000e5f147fd7679e0a1b000e5f147fd393bb0ba2000101010ca1001b75a8071cb95f93700da2001b000e5f147fd74b3001020f6d77686174207761732073656e74');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045191322769797, NULL, NULL, NULL, NULL, 6, 2, '\x22c38541ce44c3960c22dcf5d2692681', '\x22c3854181d53148efc6b05c3ec45da4', 'third', 'bot', '\xaf006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c3854181d53148efc6b05c3ec45da4056767656e657269630682a8005022c38541ce44c3960c22dcf5d2692681011b000e5f147fd79985021b000e5f147fd79984031b000e5f147fd7c3b504190636081b000e5f147fd7c3b50a821b000e5f147fd799841b000e5f147fd799850cf5a8005022c38541a1afb90e2e215beda8c6ac90011b000e5f147fd7b630021b000e5f147fd7b62f031b000e5f147fd803e20419039d081b000e5f147fd803e20a821b000e5f147fd7b62f1b000e5f147fd7b6300cf50706091b000e5f147fdd90880a1b000e5f147fd98a820ba2000101010ca1001b0342478568707ad50da2001b000e5f147fdd76e001010e6d77686174207761732073656e740f6d77686174207761732073656e74');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045191323568011, NULL, NULL, NULL, NULL, 4, 1, '\x22c38541982564de7303a9e4a595d810', '\x22c385416ff4d0fe9654b9d40f2d8d74', 'third', 'bot', '\xac006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c385416ff4d0fe9654b9d40f2d8d74056767656e657269630681a7005022c38541982564de7303a9e4a595d810011b000e5f147fe3c78b021b000e5f147fe3c78a031b000e5f148004eb5c041903c7081b000e5f148004eb5c0a821b000e5f147fe3c78a1b000e5f147fe3c78b0704091b000e5f1480055acc0a1b000e5f148004eb5c0ba2000101010ca1001b124f6fd068a141c9');
INSERT INTO albums.turns VALUES (4449888470775824384, 3292936204666069045, 2668574494492621642, 4045191325779095, NULL, 4045191325779095, NULL, NULL, 2, 1, '\x22c38541ebc9aaa155f4a94a4e081212', '\x22c385416ff4d0fe9654b9d40f2d8d74', 'third', 'bot', '\xaa006574686972640163626f7402a30068696e2d686f757365016473686f70026463686174035022c38541d266187f4c92a79e8e3f98ee045022c385416ff4d0fe9654b9d40f2d8d740681a7005022c38541ebc9aaa155f4a94a4e081212011b000e5f1480058497021b000e5f1480058496031b000e5f148026a4be041903c7081b000e5f148026a4be0a821b000e5f14800584961b000e5f14800584970702091b000e5f148026a4be0a1b000e5f148026a4be10a300030163776879021b000e5f148026a4be');
INSERT INTO albums.turns VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045191328448668, NULL, NULL, NULL, NULL, 4, 1, '\x6d9f4fd1ef712dac65c6c8257d0ff2c3', '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth', 'bot', '\xae0066666f757274680163626f7402a30068696e2d686f757365016473686f7002646368617403506d9f4fd1600f42062423d70e4d7b5c3e04506d9f4fd1600f42062423d70e4d7b5c3e056767656e657269630681a800506d9f4fd1ef712dac65c6c8257d0ff2c3011b000e5f14802e409c021b00064bf2b2036640031b000e5f14802e8ba104190364081b000e5f14802e8ba10a821b00064bf2b20366401b000e5f14802e409c0cf50704091b000e5f148038fb680a1b000e5f14803012410ba2000101010ca2001b64233c272387bd1b05f50da2001b000e5f148038612301020f69416e20616e73776572');
INSERT INTO albums.turns VALUES (5749513084197863424, -972173101348269535, -416486336649705122, 4045191329068091, 4045194929492089, 0, NULL, NULL, 9, 1, '\xbfb7512a0bffb1be3fad4b031fc7eb5d', '\xbfb7512abcc60870e8ae35a29b24bd5f', 'fourth', 'bot', '\xb10066666f757274680163626f7402a3006462757379016473686f700264636861740350bfb7512abcc60870e8ae35a29b24bd5f0450bfb7512abcc60870e8ae35a29b24bd5f056c67656e657269632d627573790681a80050bfb7512a0bffb1be3fad4b031fc7eb5d011b000e5f148037b43b021b00064bf2b2036640031b000e5f148037e77504190379081b000e5f148037e7750a821b00064bf2b20366401b000e5f148037b43b0cf50709081b000e5f1556d1d079091b000e5f14803e2c790a1b000e5f1480396e150ba2000101010ca2001b4abd813110694fc805f50da2001b000e5f14803ddaee01030e78197468652070726f766964657220616e737765726564203432390f69416e20616e737765721818a8018158bda300828201a100a300a400782d666f757274682f36342f343034353139313332392d3564333835326431653564626665306330313133393165640119028202784034313634363936333266373263393338633162333532333032326463663331383333393331373133396266636436336538323261613735393231313464316166036a696d6167652f6a706567016a696d6167652f6a70656702608200a10069416e20616e7377657203f50450bfb7512a04fd5e97647aa2445bc18306020003f504f4061b000e5f14803d5d04071be659da0e8a036055080009a1091b000e5f14803da03a');
INSERT INTO albums.turns VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045191329510937, NULL, NULL, NULL, NULL, 7, 1, '\x6d9f4fd1f2faaa8ba353377800f8ea76', '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth', 'bot', '\xae0066666f757274680163626f7402a30068696e2d686f757365016473686f7002646368617403506d9f4fd1600f42062423d70e4d7b5c3e04506d9f4fd1600f42062423d70e4d7b5c3e056767656e657269630681a800506d9f4fd1f2faaa8ba353377800f8ea76011b000e5f14803e7619021b00064bf2b212a880031b000e5f14803ea8da0419038d081b000e5f14803ea8da0a821b00064bf2b212a8801b000e5f14803e76190cf50707091b000e5f148046eb770a1b000e5f1480402f7a0ba2000101000ca4001bc88b71d709f37a13011b000e5f148043b402030104f50e781d61206d656d626572206f6620737461666620616e73776572656420697415f5');
INSERT INTO albums.turns VALUES (6958797248404258816, -972173101348269535, -3168870596266901815, 4045191330078266, NULL, NULL, NULL, NULL, 4, 1, '\xcea5ed3a31b88b81569c7c2b1a38a1d0', '\x0109110682ac77a2dc606b7dcb8b87b0', 'fourth', 'bot', '\xac0066666f757274680163626f7402a3006965766f6c7574696f6e016473686f700277313535353031303040732e77686174736170702e6e657403500109110682ac77a2dc606b7dcb8b87b004500109110682ac77a2dc606b7dcb8b87b0056965766f6c7574696f6e0681a80050cea5ed3a31b88b81569c7c2b1a38a1d0011b000e5f1480471e3a021b000e5f1480471e37031b000e5f14804782d5041903a9081b000e5f14804782d50a821b000e5f1480471e371b000e5f1480471e3a0cf50704091b000e5f14804feac60a1b000e5f14804909750ba2000101010ca1001ba16ad2cd0d43a74a');
INSERT INTO albums.turns VALUES (6958797248404258816, -972173101348269535, -3611428374485574687, 4045191330662824, NULL, NULL, NULL, NULL, 4, 1, '\x10d68b06dd8603c61dc333ed11fc0173', '\x10d68b06694f599bed523cb32dd0d2a2', 'fourth', 'bot', '\xac0066666f757274680163626f7402a3006965766f6c7574696f6e016473686f700277313535353031393940732e77686174736170702e6e6574035010d68b06694f599bed523cb32dd0d2a2045010d68b06694f599bed523cb32dd0d2a2056965766f6c7574696f6e0681a8005010d68b06dd8603c61dc333ed11fc0173011b000e5f14805009a8021b000e5f14805009a5031b000e5f148050611d0419038f081b000e5f148050611d0a821b000e5f14805009a51b000e5f14805009a80cf50704091b000e5f14805629a20a1b000e5f148051e7bd0ba2000101010ca1001b420f167a573586f4');
INSERT INTO albums.turns VALUES (6958797248404258816, 9031195499254496488, 438613050745233654, 4045191331079270, NULL, NULL, NULL, NULL, 5, 1, '\xa51b37e6869d6c8205c1129fd13a74ce', '\x6ee13874d6ff9e0887e7c05368269668', 'fourth', 'bot', '\xb00066666f757274680163626f7402a3006965766f6c7574696f6e017773686f704065766f6c7574696f6e2d7265667573696e67027232303040732e77686174736170702e6e657403506ee13874d6ff9e0887e7c0536826966804506ee13874d6ff9e0887e7c05368269668057265766f6c7574696f6e2d7265667573696e670681a80050a51b37e6869d6c8205c1129fd13a74ce011b000e5f1480566466021b000e5f1480566463031b000e5f148056c2c504190388081b000e5f148056c2c50a821b000e5f14805664631b000e5f14805664660cf50705091b000e5f14805d27160a1b000e5f14805849650ba2000101010ca2001bfa0734952a05f00c05f50da2001b000e5f14805c7dc701030e78197468652070726f766964657220616e737765726564203430310f6a4e657665722073656e741818a801815826a300818200a1006a4e657665722073656e7403f50450a51b37e657c0b31a853220040b2e5a29020003f404f4061b000e5f14805c5ff9071b0ed93d3f7e4558ee080309a0');
INSERT INTO albums.turns VALUES (8883341473543094272, 474493762594999637, -1891343863465747779, 4045191331490181, NULL, NULL, NULL, NULL, 4, 1, '\x93f36912fece59ad8b8b5f46f5f26c9c', '\x93f36912c9df5b270fd4591ff350ef99', 'fourth', 'bot', '\xac0066666f757274680163626f7402a300667477696c696f01642b31303002642b323030035093f36912c9df5b270fd4591ff350ef99045093f36912c9df5b270fd4591ff350ef9905667477696c696f0681a8005093f36912fece59ad8b8b5f46f5f26c9c011b000e5f14805ca985021b000e5f14805ca984031b000e5f14805ce2f20419030d081b000e5f14805ce2f20a821b000e5f14805ca9841b000e5f14805ca9850cf50704091b000e5f1480628dc50a1b000e5f14805e69920ba2000101010ca1001b7d48af1193ea51af');
INSERT INTO albums.turns VALUES (4449888470775824384, -972173101348269535, -416486336649705122, 4045191331497954, 4045194929845620, 4045191331497954, NULL, NULL, 8, 1, '\x6d9f4fd1e03643e5f18eaa86338e9b71', '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth', 'bot', '\xaa0066666f757274680163626f7402a30068696e2d686f757365016473686f7002646368617403506d9f4fd1600f42062423d70e4d7b5c3e04506d9f4fd1600f42062423d70e4d7b5c3e056767656e657269630681a900506d9f4fd1e03643e5f18eaa86338e9b71011b000e5f14805cc7e2021b00064bf2b2312d00031b000663fdbe87146f04190393081b000663fdbe87146f0a821b00064bf2b2312d001b000e5f14805cc7e20bf50cf50708081b000e5f1556d73574091b000663fdbe87146f');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -8210453592265616092, 1798791334693914, NULL, NULL, NULL, NULL, 6, 1, '\xbebb051d162bbe74834cd5bb51911085', '\xbebb051d910c0e7d70c57c041b52d159', 'acme', 'bot', '\xaa006461636d650163626f7402a300687768617473617070016473686f700268726573746f7265640350bebb051d910c0e7d70c57c041b52d1590450bebb051d910c0e7d70c57c041b52d159056277610681a80050bebb051d162bbe74834cd5bb51911085011b000663fdbe878c1a021b000663fdbe878c19031b000663fdbe87b52a04190344081b000663fdbe87b52a0a821b000663fdbe878c191b000663fdbe878c1a0cf50706091b000663fdbe89780c0a1b000663fdbe87b52a');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, 5817805196553266749, 1798791335004268, NULL, NULL, NULL, NULL, 4, 1, '\x376f041ee4d090147a4f81df0def956a', '\x376f041ec9a16f35f1ad1d10463121f4', 'acme', 'bot', '\xac006461636d650163626f7402a300687768617473617070016473686f700264636861740350376f041ec9a16f35f1ad1d10463121f40450376f041ec9a16f35f1ad1d10463121f4056277610681a80050376f041ee4d090147a4f81df0def956a011b000663fdbe8c486c021b000663fdbe8c486a031b000663fdbe8d787804190a89081b000663fdbe8d78780a821b000663fdbe8c7f351b000663fdbe8c7f360cf50704091b000663fdbe8de06a0a1b000663fdbe8d78780ba2000101010ca1001b7b042145025461f2');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -8364113990130964624, 1798791336407651, NULL, NULL, NULL, NULL, 6, 1, '\x054bd26681853dbf192faab80cdc846f', '\x054bd26605beec7ef866470a213b1d8e', 'acme', 'bot', '\xad006461636d650163626f7402a300687768617473617070016473686f70026876616e69736865640350054bd26605beec7ef866470a213b1d8e0450054bd26605beec7ef866470a213b1d8e056277610681a80050054bd26681853dbf192faab80cdc846f011b000663fdbea1b263021b000663fdbea1b262031b000663fdbea1dce004190344081b000663fdbea1dce00a821b000663fdbea1b2621b000663fdbea1b2630cf50706091b000663fdbea4ade70a1b000663fdbea1dce00ba30001010102010ca1001b043dc0b46c7efb1c0e71746865206c656173652072616e206f7574');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -8100757555913222519, 1798791336298062, NULL, NULL, NULL, NULL, 5, 1, '\xb927caff65e613b7f3f8cb2cc856baa9', '\xb927caff0520b172d0184223c70aa979', 'acme', 'bot', '\xad006461636d650163626f7402a300687768617473617070016473686f700264646561640350b927caff0520b172d0184223c70aa9790450b927caff0520b172d0184223c70aa979056277610681a80050b927caff65e613b7f3f8cb2cc856baa9011b000663fdbea0064e021b000663fdbea0064d031b000663fdbea043050419058f081b000663fdbea0b1a20a821b000663fdbea0064d1b000663fdbea0064e0cf50705091b000663fdbea18cfa0a1b000663fdbea0b1a20ba2000101010ca1001b7be696d7411c35100e676e6f2066696c65');
INSERT INTO albums.turns VALUES (-2531714981103271936, 4054541574312662116, 4069787822331965034, 1798791337290612, NULL, NULL, NULL, NULL, 4, 1, '\x203d77342ffe3d640c5142e95538d5ab', '\x203d7734f1270a445beb68a0246caf41', 'acme', 'bot', '\xac006461636d650163626f7402a3006c74656c656772616d2d626f740164343234320261370350203d7734f1270a445beb68a0246caf410450203d7734f1270a445beb68a0246caf410566706f6c6c65640681a70050203d77342ffe3d640c5142e95538d5ab011b000663fdbeaf2b74021b00064bf2b1f42400031b000663fdbec0d45c04190675081b000663fdbec0d45c0a821b00064bf2b1f424001b000663fdbeaf2b740704091b000663fdbec120f20a1b000663fdbec0d45c0ba2000101010ca1001bc29e91443ab09d5c');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -2767683042882566134, 1798791338490730, NULL, 1798791338490730, NULL, NULL, 2, 1, '\x9662dae58c012a39e48cd4319e98beff', '\x9662dae56bc29722c7945833267a57bc', 'acme', 'bot', '\xad006461636d650163626f7402a300687768617473617070016473686f70026872656c656173656403509662dae56bc29722c7945833267a57bc04509662dae56bc29722c7945833267a57bc056277610681a800509662dae58c012a39e48cd4319e98beff011b000663fdbec17b6a021b000663fdbec17b69031b000663fdbec1a7b904190344081b000663fdbec1a7b90a821b000663fdbec17b691b000663fdbec17b6a0cf50702091b000663fdbec6104f0a1b000663fdbec6104f0ba300010100051b000663fdbec6104f0ca1001b0af486307acc1b5a0e71746865206c656173652072616e206f7574');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, 6197206012129562410, 1798791336639320, NULL, NULL, NULL, NULL, 7, 1, '\x4f76f4c4c4200ad4d4a5d395bafe5d85', '\x4f76f4c46417074b8c981f0953b1c1c9', 'acme', 'bot', '\xad006461636d650163626f7402a300687768617473617070016473686f7002696469736d697373656403504f76f4c46417074b8c981f0953b1c1c904504f76f4c46417074b8c981f0953b1c1c9056277610681a800504f76f4c4c4200ad4d4a5d395bafe5d85011b000663fdbea53b58021b000663fdbea53b57031b000663fdbea5744a04190349081b000663fdbea5744a0a821b000663fdbea53b571b000663fdbea53b580cf50707091b000663fdbea838fd0a1b000663fdbea5744a0ba30001010102010ca1001befcefc38fadf01a60e71746865206c656173652072616e206f7574');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, -8578849400526709576, 1798791338671368, 4954551338686368, 1798791338671368, NULL, NULL, 1, 1, '\xbff35c4ad72fd6b710f4e8dd14f50fbf', '\xbff35c4ac44f9de918c28127b7d64f26', 'acme', 'bot', '\xaa006461636d650163626f7402a300687768617473617070016473686f70026770656e64696e670350bff35c4ac44f9de918c28127b7d64f260450bff35c4ac44f9de918c28127b7d64f26056277610681a90050bff35c4ad72fd6b710f4e8dd14f50fbf011b000663fdbec43d08021b000663fdbec43d07031b000663fdbec477a00419059e078150bff35c4ad7e77859fadcb2dde4003cc4081b00119a23609057a00a821b000663fdbec43d071b000663fdbec43d080cf50701081b00119a23609057a0091b000663fdbec477a0');
INSERT INTO albums.turns VALUES (-8164623290867449856, 6342912524282248514, 1202553269360890154, 1798791338663211, NULL, 1798791338663211, NULL, NULL, 0, 1, '\xd82afb0395e9eb47d0a3cfa2a2d7ad25', '\xd82afb036a24fc444029ae3a96225dce', 'acme', 'bot', '\xa9006461636d650163626f7402a300687768617473617070016473686f70026a636f6c6c656374696e670350d82afb036a24fc444029ae3a96225dce0450d82afb036a24fc444029ae3a96225dce056277610681a80050d82afb0395e9eb47d0a3cfa2a2d7ad25011b000663fdbec41d2b021b000663fdbec41d2a031b000663fdbec477a004190342081b000663fdbec477a00a821b000663fdbec41d2a1b000663fdbec41d2b0cf50700091b000663fdbec477a0');


--
-- Data for Name: workspaces; Type: TABLE DATA; Schema: albums; Owner: -
--

INSERT INTO albums.workspaces VALUES ('other', 4045191322152183, 0, 5269137600191015834, 0);
INSERT INTO albums.workspaces VALUES ('third', 4045191328247510, 0, 1426831690327505842, 0);
INSERT INTO albums.workspaces VALUES ('fourth', 4045191331504883, 0, 868364670075716864, 2246399996841603);
INSERT INTO albums.workspaces VALUES ('acme', 1798791338738361, 0, 1798791334811222, 0);


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake._sqlx_migrations VALUES (1, 'initial', '2098-03-09 08:15:21.341765+00', true, '\xcc10da0ca8c7a00604fe66e0ae180a9eb34a4f32b9c84b4e303bda61b71fc14dda921685b40d3d0dbc5f479f64941c8b', 19090604);
INSERT INTO intake._sqlx_migrations VALUES (2, 'format 2', '2098-03-09 08:15:21.361517+00', true, '\x60b8e604f4489e55e1a0e5838bb155762314b8b4630ab1f3ca012dd31f15aac330a7b4ad792f7004c1514d793d6fc5e6', 13943136);
INSERT INTO intake._sqlx_migrations VALUES (3, 'format 3', '2098-03-09 08:15:21.37589+00', true, '\xf6e4a36ae75c8947477a95e0a2ed9d5450f90e1bcd8ddf198a68d825ed8c91d6383692148ed13403fa2f8c3186c56bdb', 46413064);


--
-- Data for Name: addresses; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.addresses VALUES ('\x8b05783d62b0ef05b9dfde2057df050b', '\x2e694403d9e0326d20affd89e7e5753b');
INSERT INTO intake.addresses VALUES ('\x0109110682ac77a2dc606b7dcb8b87b0', '\xc44cccb43be84cbeb4eb8d95a6913b36');
INSERT INTO intake.addresses VALUES ('\x6e99e681259ad46ecdd73abc64f68392', '\xc44cccb43be84cbeb4eb8d95a6913b36');
INSERT INTO intake.addresses VALUES ('\x10d68b06694f599bed523cb32dd0d2a2', '\xe1684f6cdf9ec8b7b813b1921a1e8a39');
INSERT INTO intake.addresses VALUES ('\x6ee13874d6ff9e0887e7c05368269668', '\x530a3258d403271d5d6c3aba7ed6a40e');


--
-- Data for Name: copies; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.copies VALUES ('\x203d7734a6800b3b08f8dd3f47287186', '\x203d773485764c7b70ba0baccd49e169');


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.deliveries VALUES (4045191328218714, 0, '\x6c408c753cc4d691d92a04b74dee8b949f52eda813b691b7', 'third', 'evolution', '\xa3006965766f6c7574696f6e011b000e5f14802abe5a0381a400508b05783d62b0ef05b9dfde2057df050b011b6ea1eb3ad90f082f02506c408c753cc4d691d92a04b74dee8b94038207a0', '\x28b52ffd2101bf0d030043830bf5e6262ad89b2a81e4700a3814fea9282a0ba69ee076cc3f2c7f14f1ff507bc3f38741a82fbca980fcbde277721211fc83c09363e27c5da0df4fe323047d9f82501b98c2861c89e3c94f64c37488a3ceacf523c16a656bae6039a0b9d63e', 4045191328218714);
INSERT INTO intake.deliveries VALUES (4045191330662821, 0, '\xcea5ed3a2958c42dd232dfd880700e09b5fcf435063bd929', 'fourth', 'evolution', '\xa3006965766f6c7574696f6e011b000e5f14805009a50381a4005010d68b06694f599bed523cb32dd0d2a2013b5aa9f1fcc2708cc7025010d68b0699668dc2313703e8034c8be5038200a0', '\x28b52ffd2101ce3d030023c40e4f6e68bdb9890af6a64a20399c02fa847f2a8aca82a9274f9e9ea880b59be193ad579a73ae373c7f1884fac29b0a6e4c9f8df985646faaf89d9c040efc63ba0f81901cb72fb64658fd917c3f01a407b7f1c8df3335d913419a6f2190c075ba1c7c716013', 4045191330662821);
INSERT INTO intake.deliveries VALUES (1798618534127196, 1, '\xf5b8cda5ec88fbd7dc8e35a0981e3072cd7f3f3999fdbfdc', 'acme', 'bot', '\xa40063626f74011b000663d582d0265c028202a1007824666f72776172645f75726c20616e737765726564203530322042616420476174657761790381a40050f5b8cda56eee3ada62a7e0306a24882b013b7fb8c90be9db8e920250f5b8cda5ec88fbd7dc8e35a0981e3072038200a0', '\x28b52ffd2101b56d0200a382084f2aa5b5489a36a48df00f4fd2268aca06f8ab7c4d55f8a182c3292a9ccef9dabd750efc79bc01375043de8e306d2400e17d85dfa9e5e9a887ee01cad8763979512b3b6c6dedea5e4114', 1798618534127196);
INSERT INTO intake.deliveries VALUES (1798791336849400, 0, '\x376f041e347b535c16f553904e2a663572a56e58692689b9', 'acme', 'wa', '\xa300627761011b000663fdbea86ff80381a40050376f041ec9a16f35f1ad1d10463121f4013b489dc44445aecf360250376f041e347b535c16f553904e2a6635038201a0', '\x28b52ffd6101280055030003c30a4f28ad515aa936a3a8a082c329aa728a2c5a4ce0a0654329a55419d8987fe833ff07069d44057b53374e0217fc17606683a6752bb187f866885dcb21450e209e7318f4c435ebbb5a391ec3812ce12854bca029af776d6b78067d8cfd6f0ba20e03571505965c64', 1798791336849400);
INSERT INTO intake.deliveries VALUES (1798791336872642, 0, '\x376f041e4a2f2281dfc78b004175eb75e48740bcf9c7edf1', 'acme', 'wa', '\xa300627761011b000663fdbea8cac20382a30050376f041ec9a16f35f1ad1d10463121f40250376f041e4a2f2281dfc78b004175eb75038202a0a30050376f041ec9a16f35f1ad1d10463121f40250376f041e9a005b8976ac14f6d1fdf6b4038202a0', '\x28b52ffd6101b800e50300f3820a4f2ca0b44669ad535ea5ba0416a784ff29f8f444052c0a83c3295faf029b3368633e05a382bda91b27011efc0882a83496d0451f1aac313b8f012e813eb3f4fa913c702f87c74df2e1bb1af95dee415d3ec330d48af31cf3076c105ca8530c3a7d4188ccd6129c47e98e0c4c8d8d6f0b341e06002a0a29f9f7', 1798791336872642);
INSERT INTO intake.deliveries VALUES (1798791336881172, 0, '\x23bf08ed29b5b1662f271480a5fcf21d0eaab1dfc5a47186', 'acme', 'wa', '\xa300627761011b000663fdbea8ec140381a20050376f041ec9a16f35f1ad1d10463121f4038204a1006c6d6573736167652e72656164', '\x28b52ffd2101a9f50100a381054f6e4c92d21aa5b54e7995ea61d4939ba8606feac6490dfc1df9b4b39d5a62eda03ef70993dcc9683cdb39338d103bde164e0a063457d422724e01', 1798791336881172);
INSERT INTO intake.deliveries VALUES (1798791336898588, 0, '\x376f041ef62d7b8dc1e8b734b419df9c3b3b6fd409b4cc15', 'acme', 'wa', '\xa300627761011b000663fdbea9301c0381a40050376f041ec9a16f35f1ad1d10463121f4013b489dc44445aecf360250376f041ef62d7b8dc1e8b734b419df9c038203a0', '\x28b52ffd210100010000', 1798791336898588);
INSERT INTO intake.deliveries VALUES (1798791338475484, 1, '\xf710f5ae68b354e48569d0f3304c1e8d9121583350036b9a', 'acme', 'wa', '\xa400627761011b000663fdbec13fdc028201a100783774686520626f6479206973206e6f74204a534f4e3a206578706563746564206964656e74206174206c696e65203120636f6c756d6e20320381a1038205a100783774686520626f6479206973206e6f74204a534f4e3a206578706563746564206964656e74206174206c696e65203120636f6c756d6e2032', '\x28b52ffd2101084100006e6f74204a534f4e', 1798791338475484);
INSERT INTO intake.deliveries VALUES (1798791338483047, 1, '\xcfc81df9208a9f136c6993cab5fc84abbcb3f4af9be141aa', 'acme', 'wa', '\xa400627761011b000663fdbec15d67028200a1007870697420776173207369676e656420617420323032372d30312d30315430373a31353a33382e3437393939345a20616e642063616d6520617420323032372d30312d30315430383a31353a33382e3438313133315a2c207768696368206973206f75747369646520746f6c6572616e63650381a40050cfc81df92822e272f2a6ecfce2b48893013b489dc44445aecf360250cfc81df9208a9f136c6993cab5fc84ab038205a1007870697420776173207369676e656420617420323032372d30312d30315430373a31353a33382e3437393939345a20616e642063616d6520617420323032372d30312d30315430383a31353a33382e3438313133315a2c207768696368206973206f75747369646520746f6c6572616e6365', '\x28b52ffd61012400fd02007342084f28ad515aeb9457a9b6d4ded0a082c329aad2e60cda387922875351c1ded48d9316fc947991350a62626d61715d325c4e9300cc6960c42d46f9ad1b0ac626d85aab4c835634c50225be766e6e0dd7a0c10d236e0f4320158594fc6c', 1798791338483047);
INSERT INTO intake.deliveries VALUES (1798791338698483, 0, '\x203d7734ab7b497e13d0177940b69892103b52d148bbf63f', 'acme', 'bot', '\xa30063626f74011b000663fdbec4a6f30381a40050203d7734f1270a445beb68a0246caf41013b05b6326f42f1162f0250203d7734ab7b497e13d0177940b69892038200a0', '\x28b52ffd2101a6250200d3c1054f2ca5756ae823ad6e6a5bf8a182c3292a9ccef9dabd770ffc6abc0128b04d8de58a1aa6a10400fe7d55a9536bd2218aeed1cad8d63339552b33b665ed02596919', 1798791338698483);
INSERT INTO intake.deliveries VALUES (1798791338711566, 0, '\x203d7734c2e3720572a5e32ef2f06bf0542df5d41a180727', 'acme', 'bot', '\xa30063626f74011b000663fdbec4da0e0381a40050203d7734f1270a445beb68a0246caf41013b05b6326f42f1162f0250203d7734c2e3720572a5e32ef2f06bf0038200a0', '\x28b52ffd2101ad3d02003302074f2ea5d504fa7adfdb4c0d7da4d5ddc20f151c4e51e174ced7eebd030efc71bc012f50236f4798361380e8f71556a796a5c308ba473a631bcee45ead0cb145b53b75054e', 1798791338711566);
INSERT INTO intake.deliveries VALUES (1798791338720694, 0, '\x203d773485764c7b70ba0baccd49e1695aafc29409d389c3', 'acme', 'bot', '\xa30063626f74011b000663fdbec4fdb60381a40050203d7734f1270a445beb68a0246caf41013b05b6326f42f1162f0250203d773485764c7b70ba0baccd49e169038200a0', '\x28b52ffd61011f008d0300e3030d4f30a5f5e64f05833d5cd5395fbbf79e9afac2a82dfc50c1e11415ee66ea176f7609248753401f139514935349faa727b2bc711214fce3bc019f79d38c404259b7142c81fdebf53f09b91d474966788583db8fab9bc2c857320db50594a5ab17c08438c2519f8fff04537009c127', 1798791338720694);
INSERT INTO intake.deliveries VALUES (1798791342576933, 0, '\x376f041e5597510b9d4b05a9d52d64af3e4b4f466c13e196', 'acme', 'wa', '\xa300627761011b000663fdbeffd5250381a40050376f041ec9a16f35f1ad1d10463121f4013b489dc44445aecf360250376f041e5597510b9d4b05a9d52d64af038201a0', '\x28b52ffd610128004d030003830a4f28ad515aa936a3a8a082c329aa9218f443aaa0cdef0d6d803e1bf30f7de60f5a0d9d44057b53374e0217fc17606683a6752bb187f866885dcb21450e209e7318f4c435ebbb5a391ec3812ce12854bca029af776d6b78067d8cfd6f0ba20e03571505965c64', 1798791342576933);
INSERT INTO intake.deliveries VALUES (1798791342586774, 0, '\x1c05436b3868ffc5c2c4f9129bf564a46c81a3d61fff9cfc', 'acme', 'wa', '\xa300627761011b000663fdbefffb960381a400501c05436b7ab24ce431f8bab019796841013b489dc44445aecf3602501c05436b3868ffc5c2c4f9129bf564a4038203a0', '\x28b52ffd210100010000', 1798791342586774);


--
-- Data for Name: downloads; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.downloads VALUES ('\xbff35c4ad7e77859fadcb2dde4003cc434abc6c8b63a9bc2', 'acme', -2259455042398769354, 1798791344643990, 3, '', NULL, NULL, 3210435715735483295);
INSERT INTO intake.downloads VALUES ('\xdcc049abf427fd17899bd1c73044835034abc6c8b63a9bc2', 'acme', -2259455042398769354, 1798791354557776, 0, '', 'acme/b5/1798791342-1c0066b62a79e3326ddd7d65', NULL, 199204034744059800);


--
-- Data for Name: failed_replies; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: failure_runs; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.failure_runs VALUES (4045191331489966, 4045191331489974, 1, '\xa51b37e657c0b31a853220040b2e5a29', 'fourth', 'evolution-refusing', 'replies', 'refused');
INSERT INTO intake.failure_runs VALUES (1798791336326506, 1798791340685357, 2, '\xbff35c4ad7e77859fadcb2dde4003cc4', 'acme', 'wa', 'files', 'unreachable');


--
-- Data for Name: forgotten_files; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.forgotten_files VALUES (1, 0);


--
-- Data for Name: forwards; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.forwards VALUES ('\x203d7734c2e3720572a5e32ef2f06bf0542df5d41a180727', 'acme', 'bot', 1218443083603814278, 1798791338711566, NULL, 0, NULL, 1798791338711566, 0);
INSERT INTO intake.forwards VALUES ('\x203d773485764c7b70ba0baccd49e1695aafc29409d389c3', 'acme', 'bot', -6178989726461157805, 1798791338720694, 1798791344547376, 3, 'forward_url answered 502 Bad Gateway', 1798791338720694, 0);
INSERT INTO intake.forwards VALUES ('\x203d7734ab7b497e13d0177940b69892103b52d148bbf63f', 'acme', 'bot', 1218443083603814278, 1798791338698483, 1798791345280204, 3, 'forward_url answered 502 Bad Gateway', 1798791338698483, 0);


--
-- Data for Name: gaps; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.gaps VALUES (1798618534086439, 1798791334590423, NULL, NULL, 0, 1, 1, 'acme', 'bot');
INSERT INTO intake.gaps VALUES (1798618534086439, 1798791334590423, NULL, NULL, 0, 1, 1, 'acme', 'line');
INSERT INTO intake.gaps VALUES (1798618534086439, 1798791334590423, NULL, NULL, 0, 1, 1, 'acme', 'polled');
INSERT INTO intake.gaps VALUES (1798618534086439, 1798791334590423, NULL, NULL, 0, 1, 1, 'acme', 'wa');


--
-- Data for Name: gateway_accounts; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.gateway_accounts VALUES ('\x6c408c751745883c0fdea51bf5b1aff5', 'third', 'evolution', '\x73686f70', '\x73686f70');
INSERT INTO intake.gateway_accounts VALUES ('\xcea5ed3a08d8497222e27200f43da8a8', 'fourth', 'evolution', '\x73686f70', '\x73686f70');
INSERT INTO intake.gateway_accounts VALUES ('\xa51b37e67ce6473e000fbca56f3bcd74', 'fourth', 'evolution-refusing', '\x73686f70', '\x73686f704065766f6c7574696f6e2d7265667573696e67');


--
-- Data for Name: heartbeat; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.heartbeat VALUES (1, 1798791341273698);


--
-- Data for Name: history; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.history VALUES (1, 4045191331876329, NULL, '17053 5 756', '1798791334.206486');


--
-- Data for Name: includes; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: last_deliveries; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.last_deliveries VALUES (4045191321540650, 'other', 'wa');
INSERT INTO intake.last_deliveries VALUES (4045191327972658, 'third', 'generic');
INSERT INTO intake.last_deliveries VALUES (4045191328218714, 'third', 'evolution');
INSERT INTO intake.last_deliveries VALUES (4045191329068090, 'fourth', 'generic-busy');
INSERT INTO intake.last_deliveries VALUES (4045191330078263, 'fourth', 'evolution');
INSERT INTO intake.last_deliveries VALUES (4045191331079267, 'fourth', 'evolution-refusing');
INSERT INTO intake.last_deliveries VALUES (4045191331490180, 'fourth', 'twilio');
INSERT INTO intake.last_deliveries VALUES (1798791334642864, 'fourth', 'generic');
INSERT INTO intake.last_deliveries VALUES (1798791337290611, 'acme', 'polled');
INSERT INTO intake.last_deliveries VALUES (1798791338680303, 'acme', 'line');
INSERT INTO intake.last_deliveries VALUES (1798791338698483, 'acme', 'bot');
INSERT INTO intake.last_deliveries VALUES (1798791342557776, 'acme', 'wa');


--
-- Data for Name: last_outbound; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.last_outbound VALUES (4045191327972658, '\x22c38541d266187f4c92a79e8e3f98ee', 'third');
INSERT INTO intake.last_outbound VALUES (4045191329000000, '\x6d9f4fd1600f42062423d70e4d7b5c3e', 'fourth');
INSERT INTO intake.last_outbound VALUES (1798791336914393, '\x376f041ec9a16f35f1ad1d10463121f4', 'acme');
INSERT INTO intake.last_outbound VALUES (1798791342566972, '\x1c05436b7ab24ce431f8bab019796841', 'acme');


--
-- Data for Name: marks; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.marks VALUES (4045191331876330);
INSERT INTO intake.marks VALUES (4045191331876331);
INSERT INTO intake.marks VALUES (4045191331876332);
INSERT INTO intake.marks VALUES (4045191331876333);
INSERT INTO intake.marks VALUES (0);


--
-- Data for Name: mentions; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.mentions VALUES ('\x10d68b0699668dc2313703e8034c8be5', '\xcea5ed3a2958c42dd232dfd880700e09b5fcf435063bd929', 'fourth');
INSERT INTO intake.mentions VALUES ('\x376f041e9a005b8976ac14f6d1fdf6b4', '\x376f041e4a2f2281dfc78b004175eb75e48740bcf9c7edf1', 'acme');


--
-- Data for Name: messages; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.messages VALUES (4045191321540652, 645067421709172784, NULL, 660, 0, '\xe6b38a317daff935fab9166925fdf80a', 'other', 'wa', '\x28b52ffd610194011d0800f408a200a4005901237b2273686f707b206f6620637573746f6d2d3630315430393a30303a30307d015818e6b38a317daff935fab9166925fdf80a48f61a9196b764c7021b000e5f147fc4d82a038200a001aa0050fbdff58e462636bde49213dc640264026503627761052c0200036e041b10b402947652ac8fa6006d0268056406a00878490b002a012b2a09a2000aa02cfce313381d2f5ae95c1f0df7d1b9e5b27cb0df3099dbb5f33508b64e75aa7c2c5ca4911a5212110e9d88513157c47e9dbcbb71b86646d41a32314e6cf0aecb2a4a9a5ca44714fc7498e21c87dc968e8769c36da25566402c864ade5cf74097b886835047bc67b728ea1bba0e4781259f12', 4045191321540650, 0);
INSERT INTO intake.messages VALUES (4045191321558337, 8075269544401059811, NULL, 971, 0, '\xe6b38a31fdc3ad79004064eead024e25', 'other', 'wa', '\x28b52ffd6101cb02dd0c0073524016d35cf2ad37ee197fd3ace4f6dc969e7fd29ed692975a5dda32eb53977ad75dfdefd9ccbe9f173721be2a18958cb4a4a6a6b4246f3df3c9cfb27bbc495a69d5deda6bc6145f50f20b84bf370c5640745171497149892900014d460434e032e089281b00d125c51505c67ce9bd802e1faa68c00625450040812035b120ccf562848b17d2cac3ce97f932d900000c7444a123d8b140c81b8908b9ae8c515c5830043490c50749981070d5bc6e782c8183326f0021007a61e9c36ce22a62b962918ac21176cc248d4f28ad515aeb9457a9a64105875354a5cd19b43181c1f24f517a2fb8a06edc6dad5a402da0166c5b2fb8a0e6242ad89bba71121c955c555c530239fc85a0012570fd0beb7e504c06bf759146666903094039845082e66cfd7bad2ec331f1ef123ebc62ae03a01f04b787f2666fde816e1899ef6bfdd4049bb2f2498d44c03ba4beae6e44883f7a77cba7792c6c43913397c871b85784f55b616757ac526c4de7a0478fc15fe6690704b2b216616c0fa11c34ae6fb8625c9386b2558e4b7412d71f08e0c199763ba77b837ae6a84587c102', 4045191321558335, 0);
INSERT INTO intake.messages VALUES (4045191322142003, 128480711511448520, NULL, 682, 0, '\x89a973282c033703ae9a88970e1ca897', 'other', 'wa', '\x28b52ffd6101aa011d08007409a200a40059012c7b2273686f7064656c6179206f6620637573746f6d6572227d2d3630315430393a30303a30307d01581889a973282c033703ae9a88970e1ca89785aac79f0d4d6b60021b000e5f147fce0531038200a001aa00507592273ce1c3b7216f23512264026703627761053302000370041b8adc9e1b0e9f33caa6006f026805647573657206a008784d0b0031013231090aa028fca33ccdda9bdf941b3ee8b522a3ef15386d27cb814155e5bb64d8c39954893577274dcb2e608d24fc6f54b86ef71f4d97b9242f46881702b68547b1d245e60c3ca3d6158cbbda830adc58bce1c6d500414d4942b1d48652f96d59a800b31ce5dcb08170d41c0b0201', 4045191322142001, 0);
INSERT INTO intake.messages VALUES (4045191322366723, 6478043310834596989, NULL, 969, 0, '\x22c385417c29ddf1f94f8ff691fc28b6', 'third', 'generic', '\x28b52ffd6101c902fd0c00735445b9b4b824732db1de9e6ef2bcf634e93daf374f5d9e9ad66eda6df66ef26cde9bbfcd76fb73e37bbd3fc9dd84f88a8df7a4db5bcfc9cc2f89b3f51a97fd969766edadbd664cf105f95e600a7dbd6105441715971497949802c6d7388e069805fc40941530047e28aa3268f6461ba28b0a0847a2c0f4609b7c016d084010092d80cc3186eb057b297dc20ffc4d4db0f365beccf14f51057b34a0afe7a232f69185001676f001069f0f664e31845c57c6282e2cd83815c60749981070d5bcf8e8e18bad2b9c7401a40413455e28a485a043006943820e6c235c713393343eb9a1b44669ad535ea5fac624bfb037b439833650c1e11415ce46575e2bde275977bf369fdea4ded6f27a5ac99b606fca0903a392ab8a6b4a33fc1240021a12baa11c676cccbf2e9200a012ea0cc085f50610a85e8220958679489137fff0ae3160bc3cd0caa5a0858416e5e0cfacac559eb43ac556fab6e8d47354505a0706b6858f7ab6919ea9b56a0671d0a51f6428436c8c98c5c9e5d3142e23ff1db4dcc5711868bf6587309e8da97ba04965ecf2040a6a63405289ab618246588b4c20', 4045191322366721, 0);
INSERT INTO intake.messages VALUES (4045191322378519, 3092361572935897172, NULL, 659, 0, '\x22c38541654a0fcccee2ce2c27d21e66', 'third', 'generic', '\x28b52ffd610193017d0800440aa200a40058db7b73686f203222437573746f6d206f6620746872656164223630315430393a30303a3030227d01581822c38541654a0fcccee2ce2c27d21e66b7db5e6692c33705021b000e5f147fd1a115038200a001aa0050d266187f4c92a79e8e3f98ee01a30068696e2d686f757365016402640266036767656e65726963051702006738cf48ceb663e2a7006e026137036806a008789509640b0015011615090aa028fca33ccddacf8c297f7b713de00c2f89d51645d2f963f2e9f94979c0e62e4e90e8d3ef6cdf8c986eec0829b1b8d19b38a23f5d4068cd90a805c4719f372ca6562119504e0b601049256192c06834c2200b0773eaf7d726688c922a547677a4d04cc3e388201a195f', 4045191322378517, 0);
INSERT INTO intake.messages VALUES (4045191322769798, -529893157874068719, NULL, 996, 0, '\x22c3854139ccc4e48ccbf51d151f8d23', 'third', 'generic', '\x28b52ffd6101e402650d00135548a5ef54dfb3f4dc765c9ad49e74637cf5d755737fafbdbf96b497fbdf9cbf69d2b25fcc494d5eeb9b105f4746df3db63b63ad2d2df379769d29d7fba4597b6baf19537c41be1798425f6f5801d145c525c52525a60011461845180d682ac0491144590143e087a22a83666fb421baa88070240a4c0fb6c99794952972e61c1920b283eb45c24be9137ee06f6a82f95ee6cb1cff1455b04703fa7a2e2a631f59086061071f60f0f960e61443c875658ce2c2828960c3191f246142c055f36a40851f00d1c3aa803608b0c20002d000215fa84007165aba6d842b6e6692c6273794d628ad75caab54df98e417f6863667d046f8a182c3292a9c0dd02a08740252911e6f8fc9ac6b7996a63faba9b9de65bfe6494bffeb4db037e5c466547255714d0933fcc999862d70ff2c60ffc19914d2078ea3dd82af4ecaba8409f49ff457b8e3da2a38d22afd934545138af822064a2e04ab620888a45f4ab40f3992d2b243e0d5e2466fe2abfed405a13543c51640c97d24b138e50a4882e2b4010829b5846b12633e39959ad4ce48d64e0a872dfb8d3e54ead95e9d1c109ec04f6d5c492a23355cca08fd901505', 4045191322769796, 0);
INSERT INTO intake.messages VALUES (4045191322777137, 6453544096108406356, NULL, 686, 0, '\x22c38541c639a5eb3a8b4cf951f337ac', 'third', 'generic', '\x28b52ffd6101ae018d0800b38a2951620ab8808e17b80c682a6007a22c0a4c0fb6c99794cb071ab618a0a8414f0f38b85ef5a5f4093ff03735c17c2ff3658e7f8a2ad8a3017d3d1795b18f2c04b0b0830f30f87c30738a21e4ba32467161c12e50e28c0f923021e0aa79ed9ec8489444577610620b3274884f0a353d7ae85ad846b8e26626697c7243698dd25aa7bc4af58d497e616f6873066da082c3292adc8db5015a05814e40aa606fca091d49ae2aae290127fca33ccdda4f9429577c715b401cbf01d61651d21965b369fba12281e1315aa8e8eb1f2dbb1c9177ec1c7263a5d19bac461f0081d89ab0a9c5ace3b873589672852641113d864132c5840903a351263cf095f717e2a0154a90aa8c9348594a039d2682319f9701', 4045191322777135, 0);
INSERT INTO intake.messages VALUES (4045191323172730, 4058363866479883440, NULL, 996, 0, '\x22c385417da52fa38dec1439b50a0094', 'third', 'generic', '\x28b52ffd6101e402150d00a3d44598768f7bd6a73e35c7f6fb4ad67cfd696ef3de6c37fe66257936adddf87e13f34e7efd49bcb1e64d88af23e3b59c34b72f4f9ea9f9b3deb8db6e79a75d7b6baf19537c41be1798425f6f5801d145c525c52525a6006271248e06341550045156c010f8a1a8caa0d91b6d882e2a201c8902d3836df225f584b70486cd0c898ce17a5dbd943ee107fea62698ef65beccf14f51057b34a0afe7a232f69185001676f001069f0f664e31845c57c6282e2c18718a363e48c28480abe685c48640b298620b145ec8e08a49a227d963052a17f4f0c436c215373349e3931b4a6b94d63ae555aa6f4cf20b7b439b336803151c4e51e16c9a80be329f9bacb8ef6be9ded59b98e2fe2d59669ebbaefa26d89b7262332ab9aab8a60433fce0c10db6e0fdb380fd076752481f388e760bbe3a29eb1226d01b4f6af5127ca924ad2151d41c85f90d03f00a21aa18058d245754e43fb9a96819d07ae558e91bf055337581688da1620f508a3e92449c721724e138c500c48a4a245312769f20979a656784329af89c1e1cf6f79b73a88eb3fdc57280fb04586ae321a9346a58bb2324400e16', 4045191323172728, 0);
INSERT INTO intake.messages VALUES (4045191323180188, 8946571563023914054, NULL, 686, 0, '\x22c38541463078e95fc7280b7cf10692', 'third', 'generic', '\x28b52ffd6101ae019d0800740aa200a40058e47b73686f696e67203222437573746f6d206f6620746872656164223630315430393a30303a3030227d01581822c38541463078e95fc7280b7cf106925d4dacf2eaa8f596021b000e5f147fdddc9a038200a001aa0050d266187f4c92a79e8e3f98ee01a30068696e2d686f757365016402640269036767656e65726963059c020078d5e4dca5d38c9ca70071026137036806a008789e09670b009a019b9a090aa028fca33ccdda4f9429577c715b401cbf01d61651d21965b369fba12281e1315aa8e8eb1f2dbb1c9177ec1c7263a5d19bac461f0081d89ab0a9c5ace3b873589672852641113d864132c5840903a351261c13663557b7bf6083d62a41a932f644ca461a38b008a27de404', 4045191323180186, 0);
INSERT INTO intake.messages VALUES (4045191323568012, 1486128626234677593, 7287439233961537534, 721, 0, '\x22c38541418ab3a65cef4e8f944bac60', 'third', 'generic', '\x28b52ffd6101d101ed0800240aa200a40058f37b73686f706c696e2074696d437573746f6d206f66207468726561643630315430393a30303a3030227d01581822c38541418ab3a65cef4e8f944bac60b82cd2b2ebd817d0021b000e5f147fe3c78ad266187f4c92a79e8e3f98ee01a30068696e2d686f757365016402640267036767656e657269630464058c0200cfbe64caef30dd5fa7006f026137036806a1000878ad090b008a018b8a090aa02ffca33ccdda4f9c296f7d7173e7b2aa6bd8c2572a4ed0da892cca7d146f0179b527ce087aad303bb0c4a26537e4f15f95086d8e5f93a6523ae90bd4212cae8ed3c7a23d4c1a8cb718c52bac8c866b906fc0f00461b01dbf29b351e3b0ee4422d8fcd51098229998d8ed2806f36f2d8d4f8334264282077c01', 4045191323568010, 0);
INSERT INTO intake.messages VALUES (4045191325779096, -2817225156290652778, 7287439233961537534, 721, 0, '\x22c385411d78c51d08b3ee7401ee7787', 'third', 'generic', '\x28b52ffd6101d101f50800540aa200a40058f37b73686f706c6f66666572437573746f6d206f66207468726561643630315430393a30303a3030227d01581822c385411d78c51d08b3ee7401ee7787999821c3f37f1411021b000e5f1480058496d266187f4c92a79e8e3f98ee01a30068696e2d686f757365016402640267036767656e6572696304646c617465059802002c23bac7b77fcdcba7006f026137036806a1000878ad090b0096019796090aa02efca33ccdda4f9c296f7d7173e7b2aa6bd8c2572a4ed0da892cca7d146f0179b527ce087a850a9368691bf2805625ba36e45d9386291dfe054a08285747d4c7c71ee60d66f318651556a1cb35c8b460f88330cd8eab94996e36607c2a23d8f66a2c982a99d8d8ed780c264d2dad4c83842b428287da01', 4045191325779094, 0);
INSERT INTO intake.messages VALUES (4045191328101803, NULL, NULL, 0, 0, '\x22c38541326c8676e3f6974ce4987346', 'third', 'generic', NULL, 4045191328101803, 0);
INSERT INTO intake.messages VALUES (4045191328218718, -8904691464650271264, NULL, 131, 0, '\x6c408c753cc4d691d92a04b74dee8b94', 'third', 'evolution', '\x28b52ffd2101830d0300d404a101aa00506c408c751745883c0fdea51bf5b1aff501a3006965766f6c75016473686f7002723230026668656164657203050006f407800aa00ba200020181780040ecd2e13a6f58bc2ced108105fc0a0201eece0f52e8e9acc0e47f656325', 4045191328218714, 0);
INSERT INTO intake.messages VALUES (4045191328230397, -7210699086564428470, -8904691464650271264, 825, 0, '\x6c408c75780040ecd2e13a6f58bc2ced', 'third', 'evolution', '\x28b52ffd61013902350a00740ca200a40059011e7b6b6579206368696c64222c2272656d6f74654a223230437874496e666f4173736f63696154312c22706172656e744d4b6865617d732e7570736572746e7374616e63686f22310158186c408c75780040ecd2e13a6f58bc2ced6affd965a921b80d021b000e5f14802aebf9038200a001ad00501745883c0fdea51bf5b1aff501a3006965766f6c7574696f6e01640272026b03046605fd016e4fe28f327083016f03f404f405a700056406a10007800878cb0b00f901fcf9090aa00c02108130fcb30acc302e3096462390fc07df3af2c1ee84dd0343470071b80fd37b7157d9400a22a09a11948d753aec2bac33f5e4151a8a679ecb406f93e777891f4f942c328f8a7914792a0be0da400b81cf37ee71691cf66f901b0f0945073bca357c189a3083072cf19a457b0dd5f7fc07cf711904b2c4c659cb088f36a704', 4045191328230393, 0);
INSERT INTO intake.messages VALUES (4045191328448669, -3269386180010551817, NULL, 620, 0, '\x6d9f4fd109631b9e35a4130d70513ce8', 'fourth', 'generic', '\x28b52ffd61016c01d507005409a200a40058c57b73686f67656e657269633630315430393a30303a3031206f662030227d0158186d9f4fd109631b9e35a4130d70513ce8d97f0cc316ec16a9021b000e5f14802e409b038200a001aa0050600f42062423d70e4d7b5c3e01a30068696e2d686f75736501640264026703059d0200140960b90fb6b3fba5006f0174315a06a008787f0b009b019c4bf2b20366400aa026fce3815c235d1535f8417b227d012b6e3afd016851071651ba837c0284bdd6304359f529b98c961039583cb491ff70e06dfb3e7f0540645f00fa98391b195fb1930fc328328ae79499179cf269ecafd9a0194a4a51d939486149c3d92d020ae41d01', 4045191328448667, 0);
INSERT INTO intake.messages VALUES (4045191329068092, -8054133129308859242, NULL, 651, 0, '\xbfb7512a04fd5e97647aa2445bc18306', 'fourth', 'generic-busy', '\x28b52ffd61018b01c507001409a200a40058cf7b73686f67656e657269632d627573793630315430393a30303a3031206f662030227d015818bfb7512a04fd5e97647aa2445bc18306258af4d6ad7eac6c021b000e5f148037b43a038200a001aa0050bcc60870e8ae35a29b24bd5f01a3006401640264026c03053c020003179b880f44c735a500740174315a06a00878890b00013b4bf2b20366400aa027fce3815c9f5d151b0cad0bcf3e0302c3eefa5d20b70c5602e579b8010a6b233444395a9547444712fdefc5701370f61c1910bf812f68be05902d2ac5226b7e4ba34914a89121141fd9f3cb1c0c65fdc4f7d774d0702535a8ec345258a4e1fc140105f28e', 4045191329068090, 0);
INSERT INTO intake.messages VALUES (4045191329127621, -6153463467537123049, NULL, 572, 0, '\x6d9f4fd182c1b851663fb0d7267bef7e', 'fourth', 'generic', '\x28b52ffd61013c01ad0a009314463b5d6a6650c3674badb199f9c15e4f5e4a46571597141756cf940872cc2eaf7be0879308cec882807388892ab06692a4c414d0e48a1eb1704d714d91b90e180d78e2c4cbbeddd6569c31b6e43f6fb79c6b5ab7b7f69a31c517607d416f28a40a9e346201662f2bc59bccb82479af5c9b9972f2daddfff96df59bd78a75264bdc73afa5dd5c93d7e49697da566bf626445715108e448159eab6966b8d535ea79ddae128fc565340d20668f3b97c7819244608acf814f585163cb9621cc05cafa56e01a5354a6bd6f268efbd3b40cc22070e25091302ae9a97d227fcc0dfd404ebf82c7dcd9d344b6c96f5d64cab97f98a0af6a6ccf14f51057b34a0afe7a2321e2003273f089c418007606e09701046100f5042ae2046290112fc933310e6dcc37d05a1b0f6a385756463f437aa61c00a50775851b4226f086ad83c52e0a38f670dbf96a9975aa84995825a5a29db6388ff03', 4045191329127620, 0);
INSERT INTO intake.messages VALUES (4045191329510938, -3219006880872919679, NULL, 681, 0, '\x6d9f4fd17a47e7ccc93d38ed03d0c9ef', 'fourth', 'generic', '\x28b52ffd6101a901650800840aa200a40058d97b73686f616e7377657265642062792073746166663630315430393a30303a3032206f662030227d0158186d9f4fd17a47e7ccc93d38ed03d0c9ef18d027f2ba0dfad4021b000e5f14803e7618038200a001aa0050600f42062423d70e4d7b5c3e01a30068696e2d686f757365016402640271036767656e65726963051a0200ec66ecab1047a39ba50078190174325a06a00878930b001801194bf2b212a8800aa025fce3815c175e1535b8497b167e012bc8f3faaf20871e614d610f4311d0999b405194abceeaf1ea3a1b639442149ff876f8d02b2a80da1b5250e06ce70673e0416c86ada8699f0dcc8d21682f747f01042d56024c658c8094e134b07d1138fae00b', 4045191329510936, 0);
INSERT INTO intake.messages VALUES (4045191329845622, 515951622879857771, NULL, 674, 0, '\x6d9f4fd1be5bb79001c83e53bd28f870', 'fourth', 'generic', '\x28b52ffd6101a201950800740aa200a40058dc7b73686f617574686f7374616666222c20362d30332d30315430393a30303a30206f662030227d0158186d9f4fd1be5bb79001c83e53bd28f870a158a5b886f2c198021b000e5f1480439174038200a001aa0050600f42062423d70e4d7b5c3e01a30068696e2d686f75736501640264026a036767656e6572696305760200279cb15edd11655cf500720174335a06a00878960b000d017401754bf2b221ea0aa028fce3814cf7bb8a6e80918ef2fbe81893e1f565400e50d008fe9128eaa30e02ad64c2d544688f129a9212bff134e94404f4b7f5123d8001b17d65281ae7ee6f7c41c07a0ddca24ca141492d8be0373d2906b624357a4ba96b67a71f090e22e5270d644d04a63e2f03', 4045191329845620, 0);
INSERT INTO intake.messages VALUES (4045191330662825, 4509968168841554643, NULL, 405, 0, '\x10d68b0699668dc2313703e8034c8be5', 'fourth', 'evolution', '\x28b52ffd610195007d0600b408a101ab005010d68b06694f599bed523cb32dd0d2a201a3006965766f6c75016473686f70027731353535303139026973686172656420696403051b000e5f14805009a901ed95a95bbc2a01206f732e75707365727403f404f405a700056406a0078008787b7b226b6579222c2272656d6f74654a22416c74223a6e756c6c7d7d0b00a501a8a5090aa0108119fc576a192edfa9f868d9a87172bbd247d23d1572bdad6288c41336648a3f46924c1a937e11f97ceec07495f724261ba2cd33b2ce6f2778eae99ecf22bf7c612b01', 4045191330662821, 0);
INSERT INTO intake.messages VALUES (4045191330078267, 4509968168841554643, NULL, 711, 0, '\xcea5ed3a2958c42dd232dfd880700e09', 'fourth', 'evolution', '\x28b52ffd6101c701f50800438b2b842880251325a6805d1b371408485c0690409441391205c67c099a4d3c8cb0c04b80cf68801798ef65f5324760d037a47a0a567d9f8bcaf8c30f3883b88472dc0877d09009b98418a3b8b060db811c2849981070d5bc9ed858a2031029030c0b40200a0a1a6f58316858244950e3a3072e3349e3cd4d54b0375502c9e1147028fc535154164ce55c9f6c4f4d28ad34ebcdfb0dcf1f06a1bef0a6821bd367637e21d99b2a7e27276924b9aab8a6042afc256a90a31de3a7cc2d64c01a86a161de675b0998f30f8051c700d7ced1a9ee9f97a1de0bdda077af077e0d02fb79de2e668c62eb26dc257da675a02dc3b7b1822443c2df1f9e7f991f05feb626a1f00dfc6f5700403c045e58603e210ed67e3114c9238859ec22b83a611f', 4045191330078263, 0);
INSERT INTO intake.messages VALUES (4045191331079271, -4477378154039189659, NULL, 623, 0, '\xa51b37e657c0b31a853220040b2e5a29', 'fourth', 'evolution-refusing', '\x28b52ffd61016f01a50800e30a2a20c8448929a03cc7d26540499441391205c67cf92e1f5e06890d020bda985cf927b698e01b9b5e8430e04bf86a02faa6a8ce2fa435b11aa99e8255dfe7a2320eb71820d8031409b80e90634707a5790425091302ae9a170e8a1a440b4a8b9c122c596040ccc68e407304154876ec9a1e6692c67a13ec4d95407238051c0aff54149505533a37d4def0fc6110ea0b6f2ab82992567f4836d998c060f9a78adfc9891249ae2aae290128fc3f0a182e5b6df858d9e85032b3d9330e00565a086ce4afb42fd60c9654f1e485d940033ad0cb0121e3fe351c7a48d789a8693673c53b02af2d4ceda2052bd9cf6b6c1cced8e1067a2ff8f0d9345f6720a3058ad6604b237cccc4d358d3240dc48f3211caddef08', 4045191331079267, 0);
INSERT INTO intake.messages VALUES (4045191331490182, -6653550372336880218, NULL, 343, 0, '\x93f36912b734e36660b91a35f563e988', 'fourth', 'twilio', '\x28b52ffd61015700f50700140ca200a400582f4d5369643d534d3126546f3d2532423130302646726f6d32303026426f64793d48656c6c6f01581893f36912b734e36660b91a35f563e988396fd9540175cb0a021b000e5f14805ca984038200a001aa0050c9df5b270fd4591ff350ef9901a300667477696c696f01642b31303002642b3230300263534d310305860081fe7df29e7f6ceb68006506a0078008783d7b22426f6479223a22222c22223a22222c224d31222c22546f313030227d0b0008a200a20084018584090aa016fca33ccdda9bf59108160653a4523f9c98c74c4135e62d4865f9d95c789cd8d4ff0f868dee29c0bb3b2214c60856fddf069f58ff03ca82506e47', 4045191331490180, 0);
INSERT INTO intake.messages VALUES (1798618534127198, -2690895123557291224, NULL, 393, 0, '\xf5b8cda5ec88fbd7dc8e35a0981e3072', 'acme', 'bot', '\x28b52ffd610189008d060003c92151620a703d30481181f468904104606095e132e0c94d65d2395fbbb7ce22caa01c8902d3f422fc50c1e11415ae07d3e46b89d21aa5b54e7995d22e254d1bd246f887276913456503fc55bea6a10b881742126982b5fa58b240ae897100c303a6648308c0c02ae3a5922f4dbe2cb6d81c2930e1811f85c307af46ad0f600f5b982044c8756594121afce306146a888156100696e919334ecc1c60bb6c966d990c1c7f73e58dc942540fc0edf0d29a3e1e1b26d814d38b7e2319f84dadd1c55325e307fb04c26179fc26a20d74f311', 1798618534127196, 0);
INSERT INTO intake.messages VALUES (4045191331497955, -1301584975183924193, NULL, 698, 0, '\x6d9f4fd1eef8642b4c139eca5df5b782', 'fourth', 'generic', '\x28b52ffd6101ba0105090093cb2c51625cb46a44203d728c535fa91ca77eb1744d41e0c5002944591498253c1c812e2b5342294a65f860c65caf39b6c8004a1226045c352fa54ff881bfa90976becc9739fe29aa608f06f4f55c54c60364e0e407813308f000cc2d010e845c57c6282e2c58162c4890629112c655f35ae2d2737b35285204d6128468e0c50e00f0a1c034a48f308278809a491a9fdc509b336883698dd25aa7bc4af514151935f5956ea67eb1f4057b65b037e5442bc955c5352528fca341625b5e461f6d7f5234cb97e9cf63fcfdfadb1943e4607b089040e72e0f2915210168977a9c00eaa1b7d11b6147378c406fc8f047b8e3501d6d908bcde12a46a26839df4099e610c0e9f960bfb2b96eea74daafb4e350af89676d4690c2210d234c843bc87202', 1798791334642864, 0);
INSERT INTO intake.messages VALUES (1798791334693915, 5025316305423690644, NULL, 692, 0, '\xbebb051ddffa87844ccbd726120a4205', 'acme', 'wa', '\x28b52ffd6101b401150800e408a200a4005901307b2273686f70726573746f72206f6620637573746f6d6572227d2d3630315430393a30303a30307d015818bebb051ddffa87844ccbd726120a42054a6e4b924626b38202fdbe878c19038200a001aa0050910c0e7d70c57c041b52d15964026803627761051b02000371041bf45fe6508a06dd65a600700268056406a008784f0b001a19090aa02cfce306b01bcf6433885f12013988567eae0a1ebece25aaf6a6836e6078fe162efeeb93506a0fd24aa8b37bbe51b9018e22a41d7c69a91da739ba6b79c638102d61878b64625dc7e6589dd4b6cc383c7e5ccc0d088fd693358ed4886ec873b511376f81166499166a5237ac6d8e5a74c821', 1798791334693913, 0);
INSERT INTO intake.messages VALUES (1798791335004267, 6600409536936585389, NULL, 84, 0, '\x376f041e46347a84ea7583c76e4b6754', 'acme', 'wa', '\x28b52ffd2101546d0200e403a101a90050376f041ec9a16f35f1ad1d10463121f46473686f7002640264646f6e6503627761050006f407800aa00ba10181347b535c16f553904e2a663503fc04e697edaa9c5485519808', 1798791335004266, 0);
INSERT INTO intake.messages VALUES (1798791335120535, 4093193301795388035, 6600409536936585389, 1116, 0, '\x376f041e2a3d727e9caa3d82482396ed', 'acme', 'wa', '\x28b52ffd61015c037d0c00c3503916d35cf2ad37ee197fd3ace4f6dc969e7fd29ed692975a5dda32eb53977ad75dfdefd9ccbe9f173721be2a18958c66ae66ffb9ea9cbb263369b7797692565abeb7f6cdfbae17f8f2820f559214105d545c525c52620a988186d1802088b201c0c6deebc9e583101dbf2464402109086a625030d7eba97c31cd97f93207595277320d60012407a5743103022c48b1c88bc9041bec20610999297cd040001d2c9c2b397820c499c0815870cf248d4f28ad515aeb9457a9a64105875354a5cd19b479a2f45e7041ddb8db5ab5805a402dd8b65e7041ed7e60302ad89bba7122c4a8e4aae29a1242fcc4c40149f1fe2fc0ee003662fc4c5c91ef8f779414fe1a03a1c908d9626d7d51dd0050a2674f809478a224e85c274de8a6f6de8a7e377ff1f03c320aad1b7cb8d24fc6876a38de2ce8fa04f9e3f99a70a1aad9266b737b44c7f321bf1a27ab027031cf4ca5ec58101b937bcf3a30c3e7c89f6bab168bd994c29e62d2eae91aae63c0bcfae1a6912437d647300ab308a7294b11571e08b1e19976cb667943f4cf518bb40804', 1798791335120533, 0);
INSERT INTO intake.messages VALUES (1798791336298063, -4473781791386772613, NULL, 880, 1, '\xb927caff9d286ac21186dc6821c58044', 'acme', 'wa', '\x28b52ffd61017002dd0a00630c30afd183430a6052838dc1809498027e805c063cb9e9116517105d525c5160cc97deebc9e543114bbe80c2268314949a1814ccf562c27c21ad3ccc7c99452062b620c06d060c6111362f42ae2b63141716ec07268a148bbc84e0631002fcb0c21f5c7250b258d263830405acf831d1a1112f0ad0c44cd2f884d21aa5b54e79956a1a5470384555da9c419ba92f6c1a4e05a32ea0155ff04b609036453524875317d48dbbad550ba805d4826deb0517d49c98e437a382bda91b27c551c955c535253bfc22801a90153a8c5c088b6355dc2bbc6989c0cab3efd7e7306e97f160d8d0baadcb045c98bfbfe38d2625804253186ca4d93ea3eda2c3b399a3b3872d70c2ab1ef192037e25c465fd32318f561bcc36aa3be0db0838339f71e0dae6365fabe4c348cb8068d936a01beb49c4cbac011e5674d655076674ea62f64b4fe5606a5259b65b730930e2820021729429b9bd011ae1a845440402', 1798791336298061, 0);
INSERT INTO intake.messages VALUES (1798791336407652, 7281615773912027211, NULL, 692, 0, '\x054bd2663569d9ce0918d71258591865', 'acme', 'wa', '\x28b52ffd6101b401e50700e3c82151620af0a5cb8020a22c0a8cf9d27b45b9ace8b8208269e04420674d4c0ae67a992fa49587f55e260b0d1860494cce6988077b48f122e4ba32467161c1bc1152a458e415f3331572144098fc19a5a4d91933057049c3974f317a5e6692c62794d628ad75caab54d39edc083f5470384555da9c419bde940f485645057b53374ee8a8e4aae29a122cfce306b01bcf6433885f12013988567eae0a1ebece25aaf6a6836e6078fe162efeeb93506a0fd24aa8b37bbe51b9018e22a41d7c69a91da739ba6b79c638102d61878b64625dc7e6589dd4b6cc383c7e5ccc0d088fd693358ed4886ec873b511376f81166499166a5237ac6d8e5a74c821', 1798791336407650, 0);
INSERT INTO intake.messages VALUES (1798791336639321, -1899006593112258618, NULL, 702, 0, '\x4f76f4c4d01630edd8daf24c643e550d', 'acme', 'wa', '\x28b52ffd6101be01250800f408a200a4005901347b2273686f706469736d697373206f6620637573746f6d6572227d2d3630315430393a30303a30307d0158184f76f4c4d01630edd8daf24c643e550d47c225fd06b1844302fdbea53b57038200a001aa00506417074b8c981f0953b1c1c964026903627761055902000372041bc69ce7226cc4d28aa600710268056406a00878510b005857090aa02cfce306ba1bcf6433886b12a1398856b7ae0a20be1e264a01ee877c60f508a8f6c8af52c2d4a278f301a50539c7ca1d308f9036e0cb4b77acb6d15ee61be3c0b5886d6e5289769136083a5383c5c6ad08849fdd58f6f0d8d600504dc1888ad686f5f3abb6509bd77251deb03b7314588b6001', 1798791336639319, 0);
INSERT INTO intake.messages VALUES (1798791335004269, 4179275543731795355, 6600409536936585389, 1308, 0, '\x376f041e347b535c16f553904e2a6635', 'acme', 'wa', '\x28b52ffd61011c04050f00735446369b38f732db7eefb97fffdf665af9d5a7f7f8eb7df1c7d4acdaa497ec1a6f5293643ecb5ecf93a4bff44d882f7366e49f52d3f4a6bedc6b7a9ebcac64699a9896efad7df3beeb05bebce0439524054417159714979498027e4f2e039edc504a2955064e8088b2285364d16202072d1b978df9873ef3075dc16fb5a54609113d723531338a2a48eb6b340008a26c00e3d87b39b97ca0b1804410290e6a1c35b12798eb857564101844823fbc98c060f9325fe6204bea4ea6012c80e4a0942e7e3a2a48b1c8eb093b20786208072f0c209f1300b95044c802191439c10ec4827b26697c42698dd25aa7bc4a350d2a389ca22a6dcea00da5f5820beac6ddd6aa05d4026ac1b6f5820b6af5038351c1ded48d132046255715d7944ffc654102db123a04796188a7aa1dab45d32a4bf36abc64f47cd6b251404441ea4fd82d6c838a86e8469ca5b3550b4a4d0cc307e86cf9e80c86bab480d9aebd17829b3e25789384cf87333082ce50d2b46a520a54349beec708df4c2d2688090355c62d06be290f8b4e4ef2310f6dc0a36ae76dda6004b1317cc8acc6c9aafa5b6c33d3273b368695c7dd631dcce899e3e7e0a98523364939a71857b32cb90e467ae5959bbc2a39c81f599cd7222d9b12465c2241a839deb75bccc60d199ea36c932b0a', 1798791335004266, 0);
INSERT INTO intake.messages VALUES (1798791336861921, -7909377963741829577, NULL, 599, 0, '\x376f041e5a333cc1d2dc30b167ba784b', 'acme', 'wa', '\x28b52ffd61015701b5070003492251625c06f010655160cc97de0bca15346ab227246140d41035b120ccf57ab95e482b0f3b5fe6cb1c6449ddc9348005901c94d28590eb8731ca88057b23ca0f522c727aa16505274d39bf1ea2134d455036c4a80283bbe4402cb86792c62794d628ad549b515450c1e11455e933bf4df149487e1b2009fc7f0a48e5242ad89bba71f2c0a8e4aae29a1229fc372bef2ef115f17e32373201440d6124d806d0006e136d4326a59044e5838d8a7e3916f8de6fc456fbccf2066caece383b9ead2514fbbc161d79adb48bc27ff162c4032ace50ce6ed5a1460e24122c878d014d20b02b2e7010e280e7d92dc5fd86dc9fa3c06a1108', 1798791336861919, 0);
INSERT INTO intake.messages VALUES (1798791336872644, -4261452628995356892, NULL, 276, 0, '\x376f041e4a2f2281dfc78b004175eb75', 'acme', 'wa', '\x28b52ffd610114006d0500d3c71d5162acb862b4c265c0931bf329e84447944581315fcca7a0cd19b41912ffd0c9d5c3cb20b1416045617038e5eb59307c0d32ba5eee98e38b34a0d0a02035b112589c3229ad515aeb9457a97661e1c50f522cf2425a7998f9142c5fe62b2ad89b3207595277320d60012407a574e1402cb8855c408c520212fcbdd4326130c70d1c24aa55ebb8c19a8900b223aad30a5f89b56f3d13b7ff7a331b5cb99927c72773976d189b54f309a50d', 1798791336872642, 0);
INSERT INTO intake.messages VALUES (1798791336872645, -1088164443445696514, NULL, 87, 0, '\x376f041e8767e5645e7c6413dccd24fc', 'acme', 'wa', '\x28b52ffd2101578502001404a101a90050376f041ec9a16f35f1ad1d10463121f46473686f7002640267686973746f727903627761050006f407800aa00ba101819a005b8976ac14f6d1fdf6b403fc15ec28db5539a90aa33011', 1798791336872642, 0);
INSERT INTO intake.messages VALUES (1798791336872647, -6698316303820147937, -1088164443445696514, 433, 0, '\x376f041e9a005b8976ac14f6d1fdf6b4', 'acme', 'wa', '\x28b52ffd6101b1001d060043871b5162acd062b46234e0c9cdd313155009a2cc2505c67cb139833643e21f42b92c18be0619c7973be6f8220d283428484dac0416a74c4a6b94d63ae555aa5d5b78f183148bbc1485c1e194afd724fce653f0bfcc5754b037650eb2a4ee641ac002480e4ae9c28158700bb9ae8c52021ffc7daa6be0141f1f95f2e769e02d52d9d660b6b32ce51e9a82b0b5c3ac32ce679c919cf3d38c78f380e6b756f0605ac7e9f6c963f46fc4ad65e7ee95ce85a577a1592e4905aeef26bc6c33fca48a54685f', 1798791336872642, 0);
INSERT INTO intake.messages VALUES (1798791336890453, -7572884374457256398, NULL, 282, 0, '\x376f041ef62d7b8dc1e8b734b419df9c', 'acme', 'wa', '\x28b52ffd61011a00e505004408a200a40040015818376f041ef62d7b8dc1e8b734b419df9c4637ae5a7044a3bbfdbea91052aa0050c9a16f35f1ad1d10463121f46473686f700264026764656c657465640362776105fdbea9301e06f53630315430393a30303a3030702d041b0aaafa72167546a1f504f405a50268637573746f6d6572056406a008600b005452090aa014fce306161acf6433888f1d917d964897bb9c7fc127014e87d65ac3cb7de89c106d24bfb7223fc9ededd1da8c5a81e93c247db2aa54', 1798791336890450, 0);
INSERT INTO intake.messages VALUES (1798791337029122, NULL, NULL, 0, 0, '\x13e7bc096d44f76e1b26ef8100a2cca4', 'acme', 'wa', NULL, 1798791337029122, 0);
INSERT INTO intake.messages VALUES (1798791335018295, -998028249053248398, 6600409536936585389, 1313, 0, '\x376f041e5597510b9d4b05a9d52d64af', 'acme', 'wa', '\x28b52ffd61012104fd0e00931447a72ebf5933dda7c524c5b9cce7d6e7af1853b3f7d393779fbeccfaebabadd727c7be777df6b29266a5bd3621beb89819efb7ff568cb3f7a589f3cfbcd7f2939596efad7df3beeb05bebce043952405441715971497949802b27619f0e4c6091051168518f443aaa0cdef0d6d803e1bf30f7de61fba823a4ce423033c00404e4dcc8ca20ad2fa1a0d0082281bc06becbd9c5c3e08400f1e6470e80c40a226f60473bdb08e0c025380321a79318356c3f265becc4196d49d4c035800c941295de40f54906291d7029c0f3e0c01000f0e1061d2ca00e2a5470703866a30722016dc3349e3134a6b94d63ae555aa6950c1e114556973066d8256434aed0517d48dbbad550ba805d4826deb0517d43e301815ec4ddd380162547255714d094cfc6a4102e0123a04b96288a7aa1d2b48d3524b736d3c67f46c2d9f64249e85dbc8e496a221ae11e6350ab581a8b958f80015fb5c9ec950170898adb5f4427cd75758ef9290e910464670394a4aa0468a868a67df1d59211aab450164d6ac6a0c8b3112e51aa3f7057ceca89196a82ad9342da541bc0bdf2cab6172a1fe2ed92cff93118aa1f0b8d3586766f48ef8b9768abb88aaaab0c429642faeeb915ebd72d3542537f9232cb148db4dc92b2e1310f00507d8ed6cf10ddecc51600fbf06', 1798791335018293, 0);
INSERT INTO intake.messages VALUES (1798791337290613, 401580349357519007, -945035766007135585, 973, 0, '\x203d7734f84878abada05727edf6c14a', 'acme', 'polled', '\x28b52ffd6101cd021d0c00f35241bed4ff5ed39affccd6d2dcbdc766ce26592ddf5c97d96ebdbf49f29df325f5de3ae3efa9edf99adcbcba09f105c6112523c6e5cf5e5b7e3399bba634d78fcfea69fbdeda37efbb5ee0cb0b3e54495240745171497161e191c5000118f243015490125380eb81418a08a467381aa00751d6e49232621d497a2981b1812979f1b97a00e1884b0a4cd34b0fb6c9d712a5354a6b9df22ad53f40c07465164550481981c0944871e52576c268f5af4dbe2cb6d81c6d443c3d10a5a7470272310500648a0222a458048e9899a9029e3462f25451081f05408a822508a28e21d80ac76626697c422bad153cd180561aad4f4fc1a82dfc50c1e114154ee77cedde5b362ab9aab8a60430fc2c183a8c921a2cc5abbc17dc93aa80690a7a0034cbd3eb00acb116abff3db656a9f5b86f229f16e9d0160e2d588c0b1aa284888d88f37b2bb0c7b91a40e9e79802a3a619844ce5990a107cf2b8888ff56736e9e802b6702cb1010ee243ac90d82f5daa1a0e0f6af61e38906de79ad7b8b2ffd610ded5bd822f', 1798791337290611, 0);
INSERT INTO intake.messages VALUES (1798791338490731, 1057100038403257037, NULL, 692, 0, '\x9662dae5112bd1da0a20cf4b5fc4afc8', 'acme', 'wa', '\x28b52ffd6101b4010508008408a200a4005901307b2273686f707265647b206f6620637573746f6d2d3630315430393a30303a30307d0158189662dae5112bd1da0a20cf4b5fc4afc87b1fc1466225ab9a02fdbec17b69038200a001aa00506bc29722c7945833267a57bc64026803627761056b02000371041b25d576789749be6ca600700268056406a008784f0b006a69090aa02efce306b01bcf6433885f12013988567eaeca75af7399aabdeba01b2c9e3f858bfcf54983da53b606ea8c9e6faddc00bb08690cbeb474c76913dd759eb10f5c4bd8ee22995857b6394227353be3f33a7ed60f6573136cbbe35983909aa21d8a518587e69a24a1006730774f6c093704fc1c85948840', 1798791338490729, 0);
INSERT INTO intake.messages VALUES (1798791338655981, 8572402875395430596, NULL, 96, 0, '\xd82afb03625eea2eb79815d1b0184cdd', 'acme', 'wa', '\x28b52ffd2101608d02002404a101a90050d82afb036a24fc444029ae3a96225dce6473686f70026a636f6c6c656374696e6703627761050006f407800aa00ba1018123caa3e87dd84938c0ef9d5203fc1c64380f89926a07f47d01', 1798791338655980, 0);
INSERT INTO intake.messages VALUES (1798791338655983, 2378091188095527659, 8572402875395430596, 990, 0, '\xd82afb0323caa3e87dd84938c0ef9d52', 'acme', 'wa', '\x28b52ffd6101de029d08006408a200a4005901a87b2273686f70636f6c6c656374696e32206f662074776f637573746f6d2d3630315430393a30303a30307d015818d82afb0323caa3e87dd84938c0ef9d521a21efd1828e9c0d02fdbec400ec6a24fc444029ae3a96225dce64026a026c05ef02000375041b85c5e008ed3b41eaa7007402680101a20878c10b01eeec090aa037fce306da209ecb621e872f421716bdbe42f4dd781de67c065016288cde19689eab1563f1abe8f74a0129e52a42f7c3c23426b54aa551f67d6e1decf1328dbe40556d93b444f8e1d1f786578d931bf1779966499d8cf4608a7b7b3e751646ed479e2393382d7c1a9b42818377a2087d59216ea0834abc3895abe8126942e9713652dc1b323f47d9262710', 1798791338655980, 0);
INSERT INTO intake.messages VALUES (1798791338663212, 6828329737602082326, NULL, 688, 0, '\xd82afb03d3518ee2052cc524431db89d', 'acme', 'wa', '\x28b52ffd6101b0016508005409a200a40059012f7b2273686f70636f6c6c656374696e7b626c6f636b206f6620637573746f6d2d3630315430393a30303a30307d015818d82afb03d3518ee2052cc524431db89da7f84a729ec3463902fdbec41d2a038200a001aa00506a24fc444029ae3a96225dce64026a026703627761052c02000370041b6679249d304fda74a6006f0268056406a008784d0b002b2a090aa02dfce306ac1bcf6433885912c13888565daeca74af6b995279cf4236583c7fa28d54f549c31a54c0be0b80024337832ac098210d88af2c17300d0bbb5665ec02f70e76654879aa8b6c8cc2a46e679c5bb7cbfb71d8dc70b9b9496535c3e2ae27b17f200f5d7a26b015673360dd403d73d4228b6001', 1798791338663210, 0);
INSERT INTO intake.messages VALUES (1798791338680305, -6087248330627813432, -6087248330627813432, 740, 0, '\xd554bfee075cac0709a22cbdfb87c738', 'acme', 'line', '\x28b52ffd6101e4014d08008408a200a40059012965787465726e616c73686f7274327d2d637573746f6d373233353536302dd554bfee075cac0709a22cbdfb87c738e3b79788a923a3f4fdbec45fef53c5436f9ab0f612c0bc0a3f65026a026503646c696e650405f13630315430393a30303a30306b041bfcb5e24f7d4e2e01a70101a10878710b01f04bf2b1f4240009a2000aa032fce3078881f97a2753b36b0dbc5da93b809295ae4f9c20a20ca0d931040a78d41fb2dc06d0e5abc78e11284572b708251dc5ca6382c6aed6a4eb1467600b32ba6db9a4e744228341c5caf76003d0b8fd9ec2522a807b1ef9a4b5e0cf6aa83ce1f0378d8b0ebdb120ba6db7206e3d02773d5ef9c93bc9b58b9dcab72aac1d', 1798791338680303, 0);
INSERT INTO intake.messages VALUES (1798791338698485, 7447137839088328232, NULL, 363, 0, '\x203d7734ab7b497e13d0177940b69892', 'acme', 'bot', '\x28b52ffd61016b00350600e3c71d51620a703d30481181f40c320ae232e0c98d65da3ae76bf7de271065508e4481697a117ea8e0708a0ad7836df2b544698dd25aa7bc4af5d4d0475a7d17102f843c508009a8f0e1e7c00235310e6079c0941062050b291679b1e46b932f8b2d36471b114f0f44e9e991805c4c0100c156383642ae2ba3941bfce3069ca909f500864102fcf248ca3df35c795b5a4c52b651919dd2a75512479841f90056d16e6a77db937d2246c9e2ffcf02084d50d10cd575f140c9f8877d02e7b03c6a13d18cb8f908', 1798791338698483, 0);
INSERT INTO intake.messages VALUES (1798791338711568, -4762067287939691449, NULL, 377, 0, '\x203d7734c2e3720572a5e32ef2f06bf0', 'acme', 'bot', '\x28b52ffd6101790065060053481f51620a703d30481181f4243022e032e0c9cd65da3ae76bf7de2e1065508e4481697a117ea8e0708a0ad7836df2b544698dd25aa7bc4ab509f4f5863ed2eac905c40b2164fc3185ca890108885213e300a6074c898c1a5848b14809e3aa79b9e46b932f8b2d36471b114f0f44e9e991805c4c0100c156383642ae2ba3941bfce306d4a909f5008d4110fcb24aca12cdf1f26e6981579966241bc14fa9a46931f3d2022cdbdd8c5eb7437b449392c137a0031e9aa76f86e8fa8694bff8b7c8787dc0f20c9b88d6e7c747', 1798791338711566, 0);
INSERT INTO intake.messages VALUES (1798791338720696, -1587934331199513873, NULL, 475, 0, '\x203d773485764c7b70ba0baccd49e169', 'acme', 'bot', '\x28b52ffd6101db008d0700134a26516296185d530a5062092516c1428a453818a77eb1744d41e0c5804ac63c7972f3a782c11eaeea9cafdd7bef9ba95fbcd925901c4e017d4c89106551609a5e841f2a389ca2c2f5609b7c71e002e28590d820b0a2f05349313995a47f7a224b600f30587c1ff06688aa8971007331b10816522cf2529b9afac228a7d7265f165b6c8e36229e1e88d2d32301b998020082ad706c845c5746290120fc3da00ec70ba5cabfffb70638d7a6934ec38579cc9304c78171169ce75058cf4c6f0f4421ae5b0e306a5c903ccb6827e329bcc57785cc4774c778e9b5d363013e1fcfcd237f0d2900364fe5144e07448b3beb23', 1798791338720694, 0);
INSERT INTO intake.messages VALUES (1798791339296802, -6587454315386219307, NULL, 682, 0, '\xbbe4bcafb9406b9d238b13319546e511', 'acme', 'wa', '\x28b52ffd6101aa010d0800d408a200a40059012c7b2273686f707265667573206f6620637573746f6d6572227d2d3630315430393a30303a30307d015818bbe4bcafb9406b9d238b13319546e511f4b48a44ff0170db02fdbecdc820038200a001aa00509cee8e2a1c9cacbbe19a2e7a64026703627761052202000370041ba48095350272f70ba6006f0268056406a008784d0b002120090aa02cfce306a61bcf64338853126138885645ae0a1cbe7e254ad92d0bc1c0f0f08d1eae2a93506b0d02915c65c75ca372ff1b45483bf8b2523b467334d7f28b71205ac00ef7c844ba8ec5586ed4b9c03808f6f8801bd00e16ba1a1bd40823c49ada8897b7200bb23c0b358b1bd63f472d3a2410', 1798791339296800, 0);
INSERT INTO intake.messages VALUES (1798791339502916, NULL, NULL, 0, 0, '\x376f041ebbe02eca6bdf59e2d5cd0c6e', 'acme', 'wa', NULL, 1798791339502916, 0);
INSERT INTO intake.messages VALUES (1798791338671369, 680431784756689490, NULL, 836, 0, '\xbff35c4ad7e77859fadcb2dde4003cc4', 'acme', 'wa', '\x28b52ffd61014402d50900f40aa200a4005901757b2273686f7070656e64696e7b3a2f2f3132372e302e302e313a32393437312f646f776e2f343030206f6620637573746f6d2d3630315430393a30303a30307d015818bff35c4ad7e77859fadcb2dde4003cc42c53cdd95f2dcc4e02fdbec43d07038200a001aa0050bff35c4ac44f9de918c28127b7d64f2664026703627761050902000370041b30f00901a7407ce6a7006f0268056406a000a100781f08786e0b000807090aa035fce30640209ecb621eeb2d0204169d014eef6d8e63dc820c0d5fa53daff0ab0198cbe0f2571e989d21601ee6317f97a14211a75ca5291f835e4613da06aa90d86ed5a7f1c25e17de40f18c00ad26b7e459321b7632c6fec7ee790ed57f9c24662b7740daacf23a1290f1e25ee98e03d8498be4341413f8cb153642c658b670c11b02044721253a1a', 1798791338671367, 0);
INSERT INTO intake.messages VALUES (1798791342557778, -9130419611218596028, NULL, 876, 0, '\xdcc049abf427fd17899bd1c730448350', 'acme', 'wa', '\x28b52ffd61016c02d5090053cb2b51620a101a72192024ca2420baa4b8a2c0982fbd9794cb879add961f0410c01825d4c48430d78be885b4f230dfcb3c6301aa1a7282044082aa2c5c6c11725d19a3b8b06042283422c5222f0d04f0e3d0ea09ba110a2147b7080387131858a4008304b143051b3349e3134a6b94d63ae555aa694f6e841f2a389ca22a6dcea0cdd34903fa2ea0345f603efdde0575e36e6bd5026a01b560db7ac105b522f9f48540aaa8606feac64909a392ab8a6b4a34fce30668209ecb621e432e0209160d3180ee634603022aa78f614b03f46f9afe0f136b802b8291309905f43a42049f7094283e7cfc69b11833505acc5ddde639c56a61ff16754eac6838f968bb8de555da62640f04f4b3dd95e886a8619b3c96109e721d94d3a9e7f28bd9d32daca5fa495cee221eee9ff3645bb0ca6b8178df902938ca36b9a2', 1798791342557776, 0);
INSERT INTO intake.messages VALUES (1798791342566975, 145951387349817314, NULL, 291, 0, '\x1c05436b3868ffc5c2c4f9129bf564a4', 'acme', 'wa', '\x28b52ffd610123000506000409a200a400400158181c05436b3868ffc5c2c4f9129bf564a41f254675288edd47fdbeffae3caa00507ab24ce431f8bab0197968416473686f7002696162616e646f6e65640362776105fdbefffb9806f5362d30332d30315430393a30303a30305a020003722d041b0906cd51e6d8b1def504f405a50268637573746f6d657205647573657206a008600b003e3c090aa011fce3061f1acf643388a11dd1ff5904213cc48c9d7145abfa6de070bbce131880885634bb05ca7522e9d6551f02', 1798791342566972, 0);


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

INSERT INTO intake.orphan_files VALUES ('third', 4045191348120282, 4045191328101804, 'third/35/4045191327-ffb933079779c0558eb56013', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798791356334335, 1798791336322233, 'acme/cb/1798791336-1f4002178f2b31bc82162232', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798791358706677, 1798791338688014, 'acme/cb/1798791338-bd0cd7c2442e210f567610bd', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798791359653937, 1798791339642446, 'acme/b5/1798791339-1b5f09c00eec9777b445d350', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798791360690991, 1798791340682674, 'acme/b5/1798791340-f33e81ecae4fd20a35b206d2', NULL, 1);
INSERT INTO intake.orphan_files VALUES ('acme', 1798791354586774, 1798791342586777, 'acme/b5/1798791342-2499e527f433cc0d331bbb75', NULL, NULL);


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.outbox VALUES (1798791339502916, 1798791339502916, 1, 'acme', 'wa', '\x81a2001b000663fdbed0ed440150376f041ebbe02eca6bdf59e2d5cd0c6e');
INSERT INTO intake.outbox VALUES (1798791342557778, 1798791342557776, 1, 'acme', 'wa', '\x81a2001b000663fdbeff8a520150dcc049abf427fd17899bd1c730448350');
INSERT INTO intake.outbox VALUES (1798791342566975, 1798791342566972, 2, 'acme', 'wa', '\x82a3001b000663fdbeffae3d0150000000000000000000000000000000000c56321409b9ad1765a1c5a46312096162616e646f6e6564a2001b000663fdbeffae3f01501c05436b3868ffc5c2c4f9129bf564a4');
INSERT INTO intake.outbox VALUES (1798791342576935, 1798791342576933, 1, 'acme', 'wa', '\x81a2001b000663fdbeffd5270150376f041e5597510b9d4b05a9d52d64af');
INSERT INTO intake.outbox VALUES (1798791342586776, 1798791342586774, 1, 'acme', 'wa', '\x81a2001b000663fdbefffb9801501c05436b3868ffc5c2c4f9129bf564a4');


--
-- Data for Name: people; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.people VALUES (4045191328230394, 4045191328230393, '\x2e694403d9e0326d20affd89e7e5753b', 'third', '\xa700502e694403d9e0326d20affd89e7e5753b016965766f6c7574696f6e02a3006965766f6c7574696f6e016473686f7002817232303040732e77686174736170702e6e6574031b000e5f14802abe5b041b000e5f14802aebfa06817232303040732e77686174736170702e6e657407817232303040732e77686174736170702e6e6574');
INSERT INTO intake.people VALUES (4045191330078264, 4045191330078263, '\xc44cccb43be84cbeb4eb8d95a6913b36', 'fourth', '\xa70050c44cccb43be84cbeb4eb8d95a6913b36016965766f6c7574696f6e02a3006965766f6c7574696f6e016473686f70028277313535353031303040732e77686174736170702e6e65746d393837363530313030406c6964031b000e5f1480471e38041b000e5f1480471e38068277313535353031303040732e77686174736170702e6e65746d393837363530313030406c6964078177313535353031303040732e77686174736170702e6e6574');
INSERT INTO intake.people VALUES (4045191330662822, 4045191330662821, '\xe1684f6cdf9ec8b7b813b1921a1e8a39', 'fourth', '\xa70050e1684f6cdf9ec8b7b813b1921a1e8a39016965766f6c7574696f6e02a3006965766f6c7574696f6e016473686f70028177313535353031393940732e77686174736170702e6e6574031b000e5f14805009a6041b000e5f14805009a6068177313535353031393940732e77686174736170702e6e6574078177313535353031393940732e77686174736170702e6e6574');
INSERT INTO intake.people VALUES (4045191331079268, 4045191331079267, '\x530a3258d403271d5d6c3aba7ed6a40e', 'fourth', '\xa70050530a3258d403271d5d6c3aba7ed6a40e017265766f6c7574696f6e2d7265667573696e6702a3006965766f6c7574696f6e017773686f704065766f6c7574696f6e2d7265667573696e6702817232303040732e77686174736170702e6e6574031b000e5f1480566464041b000e5f148056646406817232303040732e77686174736170702e6e657407817232303040732e77686174736170702e6e6574');


--
-- Data for Name: polling_leases; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.polling_leases VALUES ('acme', 'polled', 8221575529715056963, 1798791350303966);


--
-- Data for Name: probes; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.probes VALUES (1, 1798791339274484);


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

INSERT INTO intake.refusals VALUES (1798791339316218, '\xbbe4bcafb9406b9d238b13319546e511', 'acme', '\x66612074657374');


--
-- Data for Name: refused_credentials; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.refused_credentials VALUES (4045191328438521, 'fourth', 'evolution-refusing', NULL);
INSERT INTO intake.refused_credentials VALUES (4045191328439217, 'fourth', 'twilio', NULL);


--
-- Data for Name: refused_webhooks; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.refused_webhooks VALUES (4045191331883115, 1, 'fourth', 'twilio', 'the signature or secret is missing or wrong');


--
-- Data for Name: removed_dated_files; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.removed_dated_files VALUES (4045191327000000, 'third/35/4045191327-ffb933079779c0558eb56013');
INSERT INTO intake.removed_dated_files VALUES (1798791336000000, 'acme/cb/1798791336-1f4002178f2b31bc82162232');
INSERT INTO intake.removed_dated_files VALUES (1798791338000000, 'acme/cb/1798791338-bd0cd7c2442e210f567610bd');
INSERT INTO intake.removed_dated_files VALUES (1798791339000000, 'acme/b5/1798791339-1b5f09c00eec9777b445d350');
INSERT INTO intake.removed_dated_files VALUES (1798791340000000, 'acme/b5/1798791340-f33e81ecae4fd20a35b206d2');


--
-- Data for Name: removed_files; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: reply_files; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.reply_files VALUES (4045191329451225, 4045191334451225, '\xbfb7512a04fd5e97647aa2445bc18306', 'fourth', 'bfb7512a0bffb1be3fad4b031fc7eb5d-4abd813110694fc8', 'bot', 'fourth/64/4045191329-5d3852d1e5dbfe0c011391ed');


--
-- Data for Name: scrubs; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.scrubs VALUES (1, 1, 0);


--
-- Data for Name: served_sources; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.served_sources VALUES (4045191321514013, 'other', 'bot');
INSERT INTO intake.served_sources VALUES (4045191321514013, 'other', 'line');
INSERT INTO intake.served_sources VALUES (4045191321514013, 'other', 'wa');
INSERT INTO intake.served_sources VALUES (4045191321514013, 'third', 'evolution');
INSERT INTO intake.served_sources VALUES (4045191321514013, 'third', 'generic');
INSERT INTO intake.served_sources VALUES (4045191321514013, 'third', 'meta');
INSERT INTO intake.served_sources VALUES (4045191321514013, 'third', 'twilio');
INSERT INTO intake.served_sources VALUES (4045191321514013, 'third', 'waha');
INSERT INTO intake.served_sources VALUES (4045191329530892, 'fourth', 'evolution');
INSERT INTO intake.served_sources VALUES (4045191329530892, 'fourth', 'evolution-refusing');
INSERT INTO intake.served_sources VALUES (4045191329530892, 'fourth', 'generic');
INSERT INTO intake.served_sources VALUES (4045191329530892, 'fourth', 'generic-busy');
INSERT INTO intake.served_sources VALUES (4045191329530892, 'fourth', 'twilio');
INSERT INTO intake.served_sources VALUES (1798618534086439, 'acme', 'bot');
INSERT INTO intake.served_sources VALUES (1798618534086439, 'acme', 'line');
INSERT INTO intake.served_sources VALUES (1798618534086439, 'acme', 'polled');
INSERT INTO intake.served_sources VALUES (1798618534086439, 'acme', 'wa');


--
-- Data for Name: settings_head; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.settings_head VALUES (1, 4045191333438269);


--
-- Data for Name: source_accounts; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.source_accounts VALUES (7935925920598533516, 4045191331490180, 'fourth', 'twilio');


--
-- Data for Name: sources; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.sources VALUES ('other', 'bot', 0, 0);
INSERT INTO intake.sources VALUES ('other', 'line', 0, 0);
INSERT INTO intake.sources VALUES ('third', 'meta', 0, 0);
INSERT INTO intake.sources VALUES ('third', 'twilio', 0, 0);
INSERT INTO intake.sources VALUES ('third', 'waha', 0, 0);
INSERT INTO intake.sources VALUES ('other', 'wa', 4045191322142003, 0);
INSERT INTO intake.sources VALUES ('third', 'generic', 4045191328101803, 0);
INSERT INTO intake.sources VALUES ('third', 'evolution', 4045191328230397, 0);
INSERT INTO intake.sources VALUES ('fourth', 'generic-busy', 4045191329482369, 0);
INSERT INTO intake.sources VALUES ('fourth', 'evolution', 4045191330662825, 0);
INSERT INTO intake.sources VALUES ('fourth', 'twilio', 4045191331490182, 0);
INSERT INTO intake.sources VALUES ('fourth', 'evolution-refusing', 4045191331497952, 0);
INSERT INTO intake.sources VALUES ('fourth', 'generic', 4045191331497955, 0);
INSERT INTO intake.sources VALUES ('acme', 'polled', 1798791337323198, 0);
INSERT INTO intake.sources VALUES ('acme', 'line', 1798791338680305, 0);
INSERT INTO intake.sources VALUES ('acme', 'bot', 1798791338720696, 0);
INSERT INTO intake.sources VALUES ('acme', 'wa', 1798791339296802, 0);


--
-- Data for Name: stored_workspaces; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.stored_workspaces VALUES (4045191328401176, 4045191328408155, 0, 0, 0, 'fourth', '\x0a06666f7572746810988eb681c8e2970722ed0868e61d73bbfd3e1e859bd076f3c8da6fe5ebeeb0e12a02605dd25074b028eaba31849fd81f913d2bd5b3da5ed9f5bdfa7ab9a2bb6e2b151b768370da3a7ebd575e2dd5473be9696b83e3451da1d07eb957efc8cba6caa567b7cdf86545b200afd254ae70b47b17d3dd9e4192135f8d3a13fecde6c71ccef37bb5f3577761905b880243c687272ccb75e6f6870b1a00521b8f23614098617689023ef2ee454e32347dba78ed34747fdd519631ed744134752b6ff5e9557319a3d775cd231d410bc4c92808cf9a679f44b9c994ec0c50fc0327cc1fcfd24e084ce6fdf90946d77279c9b67ac65077c9344c850957424182c80faf8ef489a827ad22e99eb70d1a14ac6bfd6806647dbc9e49430af946bfc089bd89b34e04a10839853ddede93a5e15ecdc662c2c0d3767b2254108d0498fb536b24d321f6287616543c44cf364cf1250af853c011a1b8b237890810fd66d4f88ec0fc5d0ba0293828c08392f1638fdff0528c2079309fa94a687b3ac0a4e591cf8e565bac707b8774a221404f1b25a39aabefffffec4abd77a1c515cbc15c0c75b660d020ae575ebbe251ace98bae5f778716eea13aa31944bde31a644371e9d4a3c4aefb6f8a7fcb503faf9345cda8e255544cd9b8092a8896ab0559417ed0548048802fab12dbed50d3062fd3f95937afc21fa4d9d415320ddf1d32f0741caa500eb81bd5b622494770f9c7c2cd670b738615285f4e657369c1d0a520bc5a405687b9820f9606f4e5986cd6dbdb8e8aa8f90c7e4cc93918682f54488e642f7bce79673d9f1244c674321a912371242aeae6768f392cd5aeaf245bbb3c55efa099a554748107be9a3ac90a158ed1ff8b2ea14380b46a0c0ddaf2979865c5434b9f336985251e9723e3b2c38a8c32e31b134c6e40f3e56d08f71c5544aad5bc43adf10d52675f9d625fd950176b8b0ea6b2343bc0203f0ff01fe5a69003d743dc2f9252c0e1a33c6af1680a8238e14f3aa03e072b59b27d5dafa2cb2182397d8a38b14a13fa6a19c25d2f1e89c54970b650906577f5fc4ece81165912681f7bebc88cd2daf49eb8b7f391bc42de604506f8f663661fa4cf74247405b1f14adbca86ec8d2131736860849a206fdda26555486ae3e113c8af1415cda513359939701fe20516ac404c302eb0c1e18f421a687517e5c78533c466db8becb1447fe482ed57a339133e406b9838958ed2cc8318a581eb73ee6758abae420fb5679227b66542529c82a56e2ae373d201f17ced1300b02ea9291fed79a8afd1ee83a8dbec9772bf3d2e5c5d71e3f9e322a71baed705dc47a09399264e8cebc0e9c0a789eb4d8ab532180ff96a909292f8c3527f859c126941dddcbd555346175b7d19e4ddb66c6c6816020b53c2741d6e513129cb57f05046dbe4c7ab169c5e4353f6f06571e0195ecfd4210719f8fa0e2d44ec18f691e924f54bd99c8477c73988cd743f83b18be9e8e0695d91200804126729e18050ec66fd645de532377db6686fb1f3511dbd4b1570a0a85f2d2abca2317fbc229b5615f45bd697c6bd2f4802cfbfc5637d4bf6be26dec8df597314173ee81246b16db67baa5543f292d72ac30668e61d73bbfd3e1e94b4e5b44ea3e5ac31f10b12d5b60764b5c372600d5cf6acac47cf32e31c05a2a2626421666a067b9755334dce8b25360be9c1b32399ae454efb184007e24936ed3650e9b9448ffa4489d7532b34b51a6eddb37efaba7d4025ec1b96c151e140976738df774e226b87971f73c812d9b2078f1df476ab5d5970c9aacbf6ac797eb2b3d513f79cc61bf7a6d275b63684ed1b4dfbf7ad7feb1ced1e766bc5283e941a9bfd6021fc015c094ee2a820b6557b577a21c7a56f399509cc9c1a9d74fe507bdceba26163b125646822f8c506e6abd629ea8a40ecbf42467ed314ef532921c3475c1b7d73525c2798c9dcd12fef47939d8d023e38a75c83ff978a2d126f7f6ce2a8a135faddc6ee3a54dffa147b1dbb1f763df416605595f2abf38d5dd7605a68f08be9ec13e38574eda295455270f47641f1f47d3a4c47fe0ecf41b379da9e98e293ad3475986c662a13712d5f759f7cc1c235aa384e4af70d61248753fb13118e70bfdd5d90736ec8a526cff6e6fa52fbfc33872dd72e436754a40850527896105ec14e11bc98ae442d52a97e77b82ac46333500de663d3bc352b8bb7e51ab59c7d117827c6522438d65fe22b2e06ef21772e1f65d5d9cb9e7e10c2fcfa4df3e9a18b0c819e001e60c022a536764403012f08c397adb12e9f29555eb152a104725602747882670e8bf0f085e10cf9ade855f62e78088268fa1108376534cab30fa75ad99a259984739a6a071a36d19ab61c2c3fc45f79a05c4bf183e8852ebb5c38c57ffc8a9103cca3e1989b4101343d95f59a84ffa7a31f63ca08a93139c9a278c17701e084cd934c19b8320a35892fddfe4ea20e167d429fb7ddae0885e862799fbc48657cdddcfebabbfaec42b6feb80fadf5ebfb0dc3694b3a5f2a76726f4eba8792862d9e982f4ba0d10f010b7c9b620a462d3d7d51530058b98f5cfed1577ba2cbfcb8e0b935bc06b0144f943ed332b0958e7c7d3f484dcdc3dc68a5acf1393a1939da7c4aca4cb031958e5e47bb1de9ba9076c35bfa46d35995ad931af0efe5ca236e1de836f7435b9fa179dedcba0dd83e153c9b8f8a4d982edd463bc2b7a86bd50c10d784458dad52611ce523279916d59d72c45ec5e97cff1a59ed7172bf2dbeba9ca8ea1c2be918b5a64acfe404a78b8578a8');
INSERT INTO intake.stored_workspaces VALUES (4045191328380126, 4045191333438269, 4045191328380126, -5741477176571035119, 0, 'deleted', '\x0a0764656c6574656410dee9b481c8e2970718dee9b481c8e2970730dee9b481c8e29707');


--
-- Data for Name: upgrades; Type: TABLE DATA; Schema: intake; Owner: -
--



--
-- Data for Name: workspaces; Type: TABLE DATA; Schema: intake; Owner: -
--

INSERT INTO intake.workspaces VALUES ('other', 4045191322142003, 0, 0, 0, 0);
INSERT INTO intake.workspaces VALUES ('third', 4045191328230397, 0, 0, 0, 0);
INSERT INTO intake.workspaces VALUES ('fourth', 4045191336084158, 0, 2246399996855088, 0, 0);
INSERT INTO intake.workspaces VALUES ('acme', 1798791342586777, 0, 0, 0, 0);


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
-- Name: outbox_by_time; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX outbox_by_time ON intake.outbox USING btree (workspace, source, queued_time) WHERE (length > 0);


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


