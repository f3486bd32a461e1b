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
