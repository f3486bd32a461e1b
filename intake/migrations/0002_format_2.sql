-- Runs on SQLite and on PostgreSQL. The service then moves the rows of the format_1_ tables, and drops those.

-- Every write begins by reading this column, so a replica of the older version can write nothing from here on.
ALTER TABLE workspaces RENAME COLUMN position TO last_position;
-- No message that arrived up to here still holds the delivery that brought it.
ALTER TABLE workspaces ADD COLUMN deliveries_deleted_through BIGINT NOT NULL DEFAULT 0;

ALTER TABLE pollers RENAME TO polling_leases;
ALTER TABLE strays RENAME TO orphan_files;
-- How often the file has been removed so far. It is NULL until the first removal begins.
ALTER TABLE orphan_files ADD COLUMN removals BIGINT;
ALTER TABLE mentions RENAME COLUMN child_id TO message_id;
-- Why the latest try failed. albumd wrote the text, so it holds nothing of a sender's.
ALTER TABLE forwards ADD COLUMN last_error TEXT;
CREATE INDEX forwards_by_workspace ON forwards (workspace);

DROP INDEX children_by_arrival;
DROP INDEX deliveries_by_arrival;
ALTER TABLE children RENAME TO format_1_children;
ALTER TABLE deliveries RENAME TO format_1_deliveries;
ALTER TABLE outbox RENAME TO format_1_outbox;
ALTER TABLE parked RENAME TO format_1_parked;

-- Columns are in order of width, which spares PostgreSQL any padding.
CREATE TABLE messages (
    arrival         BIGINT NOT NULL,
    -- These lead from the provider's ids of the message and of its album to the row.
    provider_id_key BIGINT,
    album_id_key    BIGINT,
    -- The bytes of the record before it was compressed.
    size            INT NOT NULL,
    failed_files    INT NOT NULL,
    id              BYTEA NOT NULL,
    workspace       TEXT NOT NULL,
    source          TEXT NOT NULL,
    -- The message, and usually the delivery that brought it. An erased message keeps its row, with no record and no
    -- keys, so that no redelivery brings it back.
    record          BYTEA,
    CONSTRAINT messages_by_id PRIMARY KEY (id)
);
CREATE INDEX messages_by_arrival     ON messages (workspace, arrival) WHERE provider_id_key IS NOT NULL;
CREATE INDEX messages_erased         ON messages (workspace, arrival) WHERE provider_id_key IS NULL;
CREATE INDEX messages_by_provider_id ON messages (provider_id_key) WHERE provider_id_key IS NOT NULL;
CREATE INDEX messages_by_album_id    ON messages (album_id_key) WHERE album_id_key IS NOT NULL;
CREATE INDEX messages_with_failures  ON messages (source, workspace, arrival) WHERE failed_files > 0;

-- The deliveries that are not inside a message's record.
CREATE TABLE deliveries (
    arrival         BIGINT NOT NULL,
    held            INT NOT NULL,
    id              BYTEA NOT NULL,
    workspace       TEXT NOT NULL,
    source          TEXT NOT NULL,
    record          BYTEA NOT NULL,
    compressed_body BYTEA NOT NULL,
    CONSTRAINT deliveries_by_id PRIMARY KEY (id)
);
CREATE INDEX deliveries_by_arrival ON deliveries (workspace, held, arrival);

-- Its columns have new names. A replica of the older version would otherwise find it empty during the migration, and
-- report that everything has been relayed.
CREATE TABLE outbox (
    position    BIGINT NOT NULL,
    queued_time BIGINT NOT NULL,
    length      INT NOT NULL,
    workspace   TEXT NOT NULL,
    source      TEXT NOT NULL,
    changes     BYTEA NOT NULL,
    CONSTRAINT outbox_in_order PRIMARY KEY (workspace, source, position)
);

-- Messages that the albums service refused for good.
CREATE TABLE refusals (
    refused_at BIGINT NOT NULL,
    message_id BYTEA NOT NULL,
    workspace  TEXT NOT NULL,
    cause      BYTEA NOT NULL,
    PRIMARY KEY (workspace, message_id)
);

-- It is apart from `sources`, whose rows the relay keeps locked.
CREATE TABLE last_deliveries (
    received_at BIGINT NOT NULL,
    workspace   TEXT NOT NULL,
    source      TEXT NOT NULL,
    PRIMARY KEY (workspace, source)
);

-- Files that have left the media store, so that they can be removed again if a backup brings them back. A name is
-- random, and says nothing of its message.
CREATE TABLE removed_files (
    object TEXT NOT NULL,
    PRIMARY KEY (object)
);

-- A readiness probe writes to its one row.
CREATE TABLE probes (probed_at BIGINT NOT NULL);
INSERT INTO probes VALUES (0);

-- Its one row counts the transactions that have erased something, and those whose bytes have left SQLite's files. The
-- older version may have stopped with one undone.
CREATE TABLE scrubs (requested BIGINT NOT NULL, done BIGINT NOT NULL);
INSERT INTO scrubs VALUES (1, 0);
