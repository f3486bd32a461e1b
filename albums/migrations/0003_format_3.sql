-- Runs on SQLite and on PostgreSQL.

-- The jobs that wait for a file are found by their decision.
DROP INDEX jobs_awaiting;
ALTER TABLE jobs DROP COLUMN awaits_files;
ALTER TABLE jobs DROP COLUMN conversation;
