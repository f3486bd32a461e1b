-- Runs on SQLite and on PostgreSQL. Times are microseconds on the database's clock.
-- An arrival or a position comes from workspaces.position, under that row's lock.
-- Ids are hashes that include the workspace. They lead the keys, so a batch finds its rows by id alone.

CREATE TABLE workspaces (
    workspace TEXT NOT NULL PRIMARY KEY,
    position  BIGINT NOT NULL
);

CREATE TABLE sources (
    workspace       TEXT NOT NULL,
    source          TEXT NOT NULL,
    -- Its outbox is empty up to here. Starting past that spares PostgreSQL the dead rows.
    relayed_through BIGINT NOT NULL,
    PRIMARY KEY (workspace, source)
);

CREATE TABLE pollers (
    workspace  TEXT NOT NULL,
    source     TEXT NOT NULL,
    holder     BIGINT NOT NULL,
    held_until BIGINT NOT NULL,
    PRIMARY KEY (workspace, source)
);

CREATE TABLE deliveries (
    id        BYTEA NOT NULL,
    workspace TEXT NOT NULL,
    held      BIGINT NOT NULL,
    arrival   BIGINT NOT NULL,
    record    BYTEA NOT NULL,
    body      BYTEA NOT NULL,
    PRIMARY KEY (id, workspace)
);
CREATE INDEX deliveries_by_arrival ON deliveries (workspace, held, arrival);

-- A delivery's id begins with that of its first child. This links it to any others.
CREATE TABLE mentions (
    child_id    BYTEA NOT NULL,
    delivery_id BYTEA NOT NULL,
    workspace   TEXT NOT NULL,
    PRIMARY KEY (child_id, delivery_id, workspace)
);

-- An erased child keeps its row, with no record, so that no redelivery brings it back.
CREATE TABLE children (
    id        BYTEA NOT NULL,
    workspace TEXT NOT NULL,
    source    TEXT NOT NULL,
    erased    BIGINT NOT NULL,
    arrival   BIGINT NOT NULL,
    record    BYTEA,
    PRIMARY KEY (id, workspace)
);
CREATE INDEX children_by_arrival ON children (workspace, erased, arrival);

CREATE TABLE outbox (
    workspace TEXT NOT NULL,
    source    TEXT NOT NULL,
    position  BIGINT NOT NULL,
    queued_at BIGINT NOT NULL,
    entries   BIGINT NOT NULL,
    record    BYTEA NOT NULL,
    PRIMARY KEY (workspace, source, position)
);

-- Children that albums refused for good.
CREATE TABLE parked (
    workspace TEXT NOT NULL,
    child_id  BYTEA NOT NULL,
    parked_at BIGINT NOT NULL,
    cause     BYTEA NOT NULL,
    PRIMARY KEY (workspace, child_id)
);

CREATE TABLE downloads (
    id        BYTEA NOT NULL,
    workspace TEXT NOT NULL,
    queue     BIGINT NOT NULL,
    -- When to try next. While a try runs, when its claim lapses.
    due_at    BIGINT NOT NULL,
    failures  BIGINT NOT NULL,
    trace     TEXT NOT NULL,
    -- The name that the running try writes to. It doubles as that try's claim.
    object    TEXT,
    upload_id TEXT,
    PRIMARY KEY (id, workspace)
);
CREATE INDEX downloads_by_queue ON downloads (workspace, queue, due_at);

-- Files, whole or partial, that nothing refers to any more.
CREATE TABLE strays (
    workspace TEXT NOT NULL,
    due_at    BIGINT NOT NULL,
    position  BIGINT NOT NULL,
    object    TEXT NOT NULL,
    upload_id TEXT,
    PRIMARY KEY (workspace, due_at, position)
);

CREATE TABLE forwards (
    delivery_id BYTEA NOT NULL,
    workspace   TEXT NOT NULL,
    source      TEXT NOT NULL,
    chat        BIGINT NOT NULL,
    arrival     BIGINT NOT NULL,
    -- As in downloads, but NULL until the row is the first of its chat.
    due_at      BIGINT,
    failures    BIGINT NOT NULL,
    PRIMARY KEY (delivery_id, workspace)
);
CREATE INDEX forwards_by_chat ON forwards (chat, arrival);
CREATE INDEX forwards_due ON forwards (workspace, source, due_at) WHERE due_at IS NOT NULL;
