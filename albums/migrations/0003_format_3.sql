-- Runs on SQLite and on PostgreSQL. The service then moves the rows of the format_2_ tables, and drops those.
-- src/store/tables/keys.rs explains the *_key columns. Columns are in order of width, which spares PostgreSQL padding.

-- Every write begins by reading this column, so a replica of the older version can write nothing from here on.
ALTER TABLE workspaces RENAME COLUMN last_position TO latest_position;
-- How far positions are ahead of the clock. See platform/src/db/workspace_lock.rs.
ALTER TABLE workspaces ADD COLUMN position_lead BIGINT NOT NULL DEFAULT 0;
ALTER TABLE workspaces DROP COLUMN main_account_key;
DROP TABLE questions;

-- A position of format 2 was also a time.
ALTER TABLE feed ADD COLUMN added_at BIGINT NOT NULL DEFAULT 0;
UPDATE feed SET added_at = position;

-- It is NULL for what has been erased, which is remembered for ever.
ALTER TABLE tombstones ADD COLUMN expired_at BIGINT;
CREATE INDEX tombstones_of_expired ON tombstones (expired_at) WHERE expired_at IS NOT NULL;

ALTER TABLE conversations RENAME COLUMN category TO provider_key;
DROP INDEX conversations_by_category;
CREATE INDEX conversations_by_provider ON conversations (workspace, provider_key, sort_time, arrival);
ALTER TABLE names RENAME COLUMN category TO provider_key;

DROP INDEX reviews_by_time;
DROP INDEX reviews_by_chat;
DROP INDEX reviews_of_subject;
ALTER TABLE reviews RENAME TO format_2_reviews;
CREATE TABLE reviews (
    provider_key BIGINT NOT NULL,
    account_key  BIGINT NOT NULL,
    chat_key     BIGINT NOT NULL,
    created_at   BIGINT NOT NULL,
    resolved_at  BIGINT,
    resolved     INT NOT NULL,
    cause        INT NOT NULL,
    id           BYTEA NOT NULL,
    -- The album or decision that it goes with when that is removed.
    subject      BYTEA NOT NULL,
    workspace    TEXT NOT NULL,
    -- It is empty unless the review holds a job.
    consumer     TEXT NOT NULL,
    record       BYTEA NOT NULL,
    CONSTRAINT review_by_id PRIMARY KEY (id)
);
CREATE INDEX reviews_by_time        ON reviews (resolved, workspace, created_at, id);
CREATE INDEX reviews_by_chat        ON reviews (chat_key, resolved, workspace, created_at, id);
CREATE INDEX reviews_closed_by_time ON reviews (workspace, resolved_at, id) WHERE resolved_at IS NOT NULL;
CREATE INDEX reviews_closed_by_chat ON reviews (chat_key, workspace, resolved_at, id) WHERE resolved_at IS NOT NULL;
CREATE INDEX reviews_of_subject     ON reviews (subject);

DROP INDEX messages_of_album;
DROP INDEX messages_by_category;
DROP INDEX messages_by_account;
DROP INDEX messages_by_chat;
DROP INDEX messages_by_sender;
DROP INDEX messages_by_id_key;
ALTER TABLE messages RENAME TO format_2_messages;
CREATE TABLE messages (
    workspace_key         BIGINT NOT NULL,
    provider_key          BIGINT NOT NULL,
    account_key           BIGINT NOT NULL,
    chat_key              BIGINT NOT NULL,
    -- Outside any thread, as most messages are, it is the chat_key. So they need no second index by chat.
    thread_key            BIGINT NOT NULL,
    sender_key            BIGINT NOT NULL,
    provider_id_key       BIGINT NOT NULL,
    sort_time             BIGINT NOT NULL,
    arrival               BIGINT NOT NULL,
    -- No two albums of a workspace share an arrival. Unlike their ids, arrivals ascend.
    album_arrival         BIGINT,
    size                  INT NOT NULL,
    -- It is 0 for a message that needs a job.
    why_no_job            SMALLINT NOT NULL,
    is_stand_in           SMALLINT NOT NULL,
    has_pending_files     SMALLINT NOT NULL,
    has_ready_files       SMALLINT NOT NULL,
    has_failed_files      SMALLINT NOT NULL,
    has_unavailable_files SMALLINT NOT NULL,
    id                    BYTEA NOT NULL,
    workspace             TEXT NOT NULL,
    -- It sorts an album's children.
    display_order         BYTEA,
    record                BYTEA NOT NULL,
    CONSTRAINT message_by_id PRIMARY KEY (id)
);
CREATE INDEX messages_by_provider_id ON messages (provider_id_key);
CREATE INDEX messages_of_album    ON messages (album_arrival, display_order) WHERE album_arrival IS NOT NULL;
CREATE INDEX messages_by_time     ON messages (workspace_key, sort_time, arrival);
CREATE INDEX messages_by_provider ON messages (provider_key, workspace, sort_time, arrival);
CREATE INDEX messages_by_account  ON messages (account_key, sort_time, arrival);
CREATE INDEX messages_by_thread   ON messages (thread_key, sort_time, arrival);
CREATE INDEX messages_in_threads  ON messages (chat_key, sort_time, arrival) WHERE thread_key <> chat_key;
CREATE INDEX messages_by_sender   ON messages (sender_key, sort_time, arrival);
CREATE INDEX messages_standalone  ON messages (workspace, sort_time, arrival) WHERE album_arrival IS NULL;
CREATE INDEX messages_pending     ON messages (workspace, sort_time, arrival) WHERE has_pending_files = 1;
CREATE INDEX messages_ready       ON messages (workspace, sort_time, arrival) WHERE has_ready_files = 1;
CREATE INDEX messages_failed      ON messages (workspace, sort_time, arrival) WHERE has_failed_files = 1;
CREATE INDEX messages_unavailable ON messages (workspace, sort_time, arrival) WHERE has_unavailable_files = 1;

DROP INDEX albums_by_category;
DROP INDEX albums_by_account;
DROP INDEX albums_by_chat;
DROP INDEX albums_by_sender;
DROP INDEX albums_by_id_key;
DROP INDEX albums_timers;
DROP INDEX albums_waiting;
ALTER TABLE albums RENAME TO format_2_albums;
CREATE TABLE albums (
    workspace_key         BIGINT NOT NULL,
    provider_key          BIGINT NOT NULL,
    account_key           BIGINT NOT NULL,
    chat_key              BIGINT NOT NULL,
    sender_key            BIGINT NOT NULL,
    provider_id_key       BIGINT NOT NULL,
    -- When it was created.
    sort_time             BIGINT NOT NULL,
    arrival               BIGINT NOT NULL,
    -- Its timer, and the source whose watermark that runs on, as WORKSPACE/SOURCE. Both are NULL unless it waits.
    deadline              BIGINT,
    state                 SMALLINT NOT NULL,
    is_flagged            SMALLINT NOT NULL,
    has_pending_files     SMALLINT NOT NULL,
    has_ready_files       SMALLINT NOT NULL,
    has_failed_files      SMALLINT NOT NULL,
    has_unavailable_files SMALLINT NOT NULL,
    timer_source          TEXT,
    id                    BYTEA NOT NULL,
    workspace             TEXT NOT NULL,
    record                BYTEA NOT NULL,
    CONSTRAINT album_by_id PRIMARY KEY (id)
);
CREATE INDEX albums_by_provider_id ON albums (provider_id_key);
CREATE INDEX albums_timers      ON albums (timer_source, deadline) WHERE deadline IS NOT NULL;
CREATE INDEX albums_waiting     ON albums (chat_key) WHERE deadline IS NOT NULL;
CREATE INDEX albums_by_time     ON albums (workspace_key, sort_time, arrival);
CREATE INDEX albums_by_provider ON albums (provider_key, workspace, sort_time, arrival);
CREATE INDEX albums_by_account  ON albums (account_key, sort_time, arrival);
CREATE INDEX albums_by_chat     ON albums (chat_key, sort_time, arrival);
CREATE INDEX albums_by_sender   ON albums (sender_key, sort_time, arrival);
CREATE INDEX albums_by_state    ON albums (state, workspace, sort_time, arrival);
CREATE INDEX albums_flagged     ON albums (workspace, sort_time, arrival) WHERE is_flagged = 1;
CREATE INDEX albums_pending     ON albums (workspace, sort_time, arrival) WHERE has_pending_files = 1;
CREATE INDEX albums_ready       ON albums (workspace, sort_time, arrival) WHERE has_ready_files = 1;
CREATE INDEX albums_failed      ON albums (workspace, sort_time, arrival) WHERE has_failed_files = 1;
CREATE INDEX albums_unavailable ON albums (workspace, sort_time, arrival) WHERE has_unavailable_files = 1;

DROP INDEX jobs_by_state;
DROP INDEX jobs_by_chat;
DROP INDEX jobs_due;
DROP INDEX jobs_unfinished;
DROP INDEX jobs_awaiting;
ALTER TABLE jobs RENAME TO format_2_jobs;
-- While the jobs become turns, the service notes here which of them went out together.
CREATE TABLE format_2_turns (
    id           BYTEA NOT NULL,
    consumer     TEXT NOT NULL,
    rest_of_turn BYTEA NOT NULL,
    PRIMARY KEY (id, consumer)
);

CREATE TABLE turns (
    provider_key    BIGINT NOT NULL,
    account_key     BIGINT NOT NULL,
    chat_key        BIGINT NOT NULL,
    arrival         BIGINT NOT NULL,
    due_at          BIGINT,
    -- Its arrival while it waits, 0 while it is being answered, and NULL once it has finished.
    place_in_thread BIGINT,
    -- While a part of its reply may have been sent, the keys of a receipt and of an echo that would show it.
    mark_key        BIGINT,
    echo_key        BIGINT,
    state           INT NOT NULL,
    -- How many of its jobs have not been erased. With none, it stays for the sake of its lease, and no list shows it.
    jobs            INT NOT NULL,
    -- The decision of its first job.
    id              BYTEA NOT NULL,
    thread          BYTEA NOT NULL,
    workspace       TEXT NOT NULL,
    consumer        TEXT NOT NULL,
    record          BYTEA NOT NULL,
    CONSTRAINT turns_by_id PRIMARY KEY (id, consumer)
);
CREATE INDEX turns_by_state   ON turns (state, workspace, consumer, arrival);
CREATE INDEX turns_by_chat    ON turns (chat_key, state, workspace, consumer, arrival);
CREATE INDEX turns_ready      ON turns (consumer, workspace) WHERE state = 2;
CREATE INDEX turns_due        ON turns (workspace, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX turns_unfinished ON turns (thread, consumer, place_in_thread) WHERE place_in_thread IS NOT NULL;
CREATE INDEX turns_by_mark    ON turns (mark_key) WHERE mark_key IS NOT NULL;
CREATE INDEX turns_by_echo    ON turns (echo_key) WHERE echo_key IS NOT NULL;

-- How many replies each thread has had in the hour that began with the first of them.
CREATE TABLE reply_counts (
    ends_at   BIGINT NOT NULL,
    replies   BIGINT NOT NULL,
    thread    BYTEA NOT NULL PRIMARY KEY,
    workspace TEXT NOT NULL
);
CREATE INDEX reply_counts_by_end ON reply_counts (ends_at);

-- The turn that each job is in.
CREATE TABLE jobs (
    decision_id BYTEA NOT NULL,
    turn_id     BYTEA NOT NULL,
    consumer    TEXT NOT NULL,
    CONSTRAINT jobs_by_decision PRIMARY KEY (decision_id, consumer)
);

-- Until when a conversation's turns are kept from a consumer.
CREATE TABLE pauses (
    ends_at      BIGINT NOT NULL,
    -- The end that a person has asked for, or zero. No program's pause ends sooner.
    asked_until  BIGINT NOT NULL,
    -- The provider's time of the staff message that alone began it, if that may be an automatic greeting. Else zero.
    in_doubt_at  BIGINT NOT NULL,
    conversation BYTEA NOT NULL,
    workspace    TEXT NOT NULL,
    consumer     TEXT NOT NULL,
    CONSTRAINT pauses_by_conversation PRIMARY KEY (conversation, consumer)
);
CREATE INDEX pauses_by_end ON pauses (ends_at);

-- The place of the latest message that a member of staff wrote in the thread.
ALTER TABLE threads ADD COLUMN staff_time BIGINT NOT NULL DEFAULT 0;
ALTER TABLE threads ADD COLUMN staff_arrival BIGINT NOT NULL DEFAULT 0;

-- PostgreSQL refuses to update a published table that has no key, and SQLite can give one only to a new table.
DROP TABLE probes;
CREATE TABLE probes (id INT NOT NULL PRIMARY KEY, probed_at BIGINT NOT NULL);
INSERT INTO probes VALUES (1, 0);

ALTER TABLE scrubs RENAME TO format_2_scrubs;
CREATE TABLE scrubs (id INT NOT NULL PRIMARY KEY, requested BIGINT NOT NULL, done BIGINT NOT NULL);
INSERT INTO scrubs SELECT 1, requested, done FROM format_2_scrubs;
DROP TABLE format_2_scrubs;

ALTER TABLE shared_watermark RENAME TO format_2_shared_watermark;
CREATE TABLE shared_watermark (id INT NOT NULL PRIMARY KEY, record BYTEA);
INSERT INTO shared_watermark SELECT 1, record FROM format_2_shared_watermark;
DROP TABLE format_2_shared_watermark;

-- What the files of each `include` pattern had settings for when they were last seen. See platform/src/includes.rs.
CREATE TABLE includes (pattern TEXT NOT NULL, workspace TEXT NOT NULL, PRIMARY KEY (pattern, workspace));

-- The workspaces whose data is being deleted. See platform/src/db/purge.rs.
CREATE TABLE purges (
    id         BIGINT NOT NULL,
    had_data   BIGINT NOT NULL,
    not_before BIGINT NOT NULL,
    workspace  TEXT NOT NULL PRIMARY KEY
);

-- These three show whether the database has gone back in time. See platform/src/db/history.rs.
CREATE TABLE marks (mark BIGINT NOT NULL PRIMARY KEY);
CREATE TABLE history (
    id                INT NOT NULL PRIMARY KEY,
    forgotten_through BIGINT NOT NULL,
    restored_at       BIGINT,
    home              TEXT,
    server            TEXT
);
INSERT INTO history (id, forgotten_through) VALUES (1, 0);
CREATE TABLE never_updated (id INT NOT NULL PRIMARY KEY);
INSERT INTO never_updated VALUES (1);

-- Its one row is the latest restore. The feed of a workspace that has accepted it has `noticed_at` as its epoch.
CREATE TABLE restores (
    id             INT NOT NULL PRIMARY KEY,
    noticed_at     BIGINT NOT NULL,
    complete_until BIGINT,
    is_accepted    BIGINT NOT NULL
);

-- What intake knows of people. Each has a row for every `address_key` that leads to them, all with the same record.
CREATE TABLE people (
    address_key BIGINT NOT NULL,
    id          BYTEA NOT NULL,
    workspace   TEXT NOT NULL,
    record      BYTEA NOT NULL,
    PRIMARY KEY (address_key, id)
);
CREATE INDEX people_by_id ON people (workspace, id);

-- The workspaces that came through the API, and the names that it has deleted. See platform/src/settings/stored.rs.
CREATE TABLE stored_workspaces (
    version      BIGINT NOT NULL,
    -- The head at its last change.
    changed      BIGINT NOT NULL,
    purged       BIGINT NOT NULL DEFAULT 0,
    -- The replica that is removing its data, and when that claim lapses.
    purger       BIGINT NOT NULL DEFAULT 0,
    purger_until BIGINT NOT NULL DEFAULT 0,
    name         TEXT NOT NULL PRIMARY KEY,
    record       BYTEA NOT NULL
);
CREATE INDEX stored_workspaces_by_change ON stored_workspaces (changed);
CREATE TABLE settings_head (id INT NOT NULL PRIMARY KEY, head BIGINT NOT NULL);
INSERT INTO settings_head VALUES (1, 0);
