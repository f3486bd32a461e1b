-- Runs on SQLite and on PostgreSQL.

-- The service moves these rows into turns, and then drops the table.
DROP INDEX jobs_by_state;
DROP INDEX jobs_by_chat;
DROP INDEX jobs_due;
DROP INDEX jobs_unfinished;
DROP INDEX jobs_awaiting;
ALTER TABLE jobs RENAME TO format_2_jobs;
-- Meanwhile it notes here which of them went out together.
CREATE TABLE format_2_turns (
    id           BYTEA NOT NULL,
    consumer     TEXT NOT NULL,
    rest_of_turn BYTEA NOT NULL,
    PRIMARY KEY (id, consumer)
);

CREATE TABLE turns (
    category        BIGINT NOT NULL,
    account_key     BIGINT NOT NULL,
    chat_key        BIGINT NOT NULL,
    arrival         BIGINT NOT NULL,
    due_at          BIGINT,
    -- Its arrival while it waits, 0 while it is leased, and NULL once it has finished.
    place_in_thread BIGINT,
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
CREATE INDEX turns_by_chat    ON turns (chat_key, arrival);
CREATE INDEX turns_due        ON turns (workspace, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX turns_unfinished ON turns (thread, consumer, place_in_thread) WHERE place_in_thread IS NOT NULL;

-- The turn that each job is in.
CREATE TABLE jobs (
    decision_id BYTEA NOT NULL,
    turn_id     BYTEA NOT NULL,
    consumer    TEXT NOT NULL,
    CONSTRAINT jobs_by_decision PRIMARY KEY (decision_id, consumer)
);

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
CREATE INDEX people_by_id ON people (id);
