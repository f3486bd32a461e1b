-- Runs on SQLite and on PostgreSQL.

-- The jobs that wait for a file are found by their decision.
DROP INDEX jobs_awaiting;
ALTER TABLE jobs DROP COLUMN awaits_files;
ALTER TABLE jobs DROP COLUMN conversation;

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
