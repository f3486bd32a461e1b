-- Runs on SQLite and on PostgreSQL. Times are microseconds. Arrivals and deadlines are on the intake database's
-- clock, and other times on this one's.
-- Ids are hashes that include the workspace. They lead the keys, so a batch finds its rows by id alone.
-- A *_key column is a 64-bit hash of a sender's text. media has one bit for each MediaState that is present.

CREATE TABLE workspaces (
    workspace TEXT NOT NULL PRIMARY KEY,
    -- The newest feed entry, and the newest that has been pruned.
    position  BIGINT NOT NULL,
    pruned    BIGINT NOT NULL,
    -- Changes when cursors must stop being valid.
    epoch     BIGINT NOT NULL
);

CREATE TABLE watermarks (
    workspace TEXT NOT NULL,
    source    TEXT NOT NULL,
    record    BYTEA NOT NULL,
    PRIMARY KEY (workspace, source)
);

CREATE TABLE feed (
    workspace TEXT NOT NULL,
    position  BIGINT NOT NULL,
    chat_key  BIGINT NOT NULL,
    record    BYTEA NOT NULL,
    PRIMARY KEY (workspace, position)
);

CREATE TABLE messages (
    id           BYTEA NOT NULL,
    workspace    TEXT NOT NULL,
    provider_key BIGINT NOT NULL,
    account_key  BIGINT NOT NULL,
    chat_key     BIGINT NOT NULL,
    sender_key   BIGINT NOT NULL,
    sort_time    BIGINT NOT NULL,
    arrival      BIGINT NOT NULL,
    album_id     BYTEA,
    -- Sorts in display order.
    place        BYTEA NOT NULL,
    media        BIGINT NOT NULL,
    size         BIGINT NOT NULL,
    needs_job    BIGINT NOT NULL,
    record       BYTEA NOT NULL,
    PRIMARY KEY (id, workspace)
);
CREATE INDEX messages_of_album    ON messages (album_id, place) WHERE album_id IS NOT NULL;
-- `media >= 0` always holds. It keeps an index by time from any query that does not ask for it.
CREATE INDEX messages_by_time     ON messages (workspace, sort_time, arrival) WHERE media >= 0;
CREATE INDEX messages_by_account  ON messages (workspace, account_key, sort_time, arrival);
CREATE INDEX messages_by_chat     ON messages (workspace, chat_key, sort_time, arrival);
CREATE INDEX messages_by_sender   ON messages (workspace, sender_key, sort_time, arrival);
CREATE INDEX messages_standalone  ON messages (workspace, sort_time, arrival) WHERE album_id IS NULL;
CREATE INDEX messages_pending     ON messages (workspace, sort_time, arrival) WHERE (media & 1) <> 0;
CREATE INDEX messages_ready       ON messages (workspace, sort_time, arrival) WHERE (media & 2) <> 0;
CREATE INDEX messages_failed      ON messages (workspace, sort_time, arrival) WHERE (media & 4) <> 0;
CREATE INDEX messages_unavailable ON messages (workspace, sort_time, arrival) WHERE (media & 8) <> 0;

CREATE TABLE albums (
    id           BYTEA NOT NULL,
    workspace    TEXT NOT NULL,
    provider_key BIGINT NOT NULL,
    account_key  BIGINT NOT NULL,
    chat_key     BIGINT NOT NULL,
    sender_key   BIGINT NOT NULL,
    arrival      BIGINT NOT NULL,
    state        BIGINT NOT NULL,
    flagged      BIGINT NOT NULL,
    media        BIGINT NOT NULL,
    -- Its timer, and the source whose watermark that runs on.
    deadline     BIGINT,
    source       TEXT NOT NULL,
    record       BYTEA NOT NULL,
    PRIMARY KEY (id, workspace)
);
CREATE INDEX albums_by_time     ON albums (workspace, arrival) WHERE media >= 0;
CREATE INDEX albums_by_account  ON albums (workspace, account_key, arrival);
CREATE INDEX albums_by_chat     ON albums (workspace, chat_key, arrival);
CREATE INDEX albums_by_sender   ON albums (workspace, sender_key, arrival);
CREATE INDEX albums_by_state    ON albums (workspace, state, arrival);
CREATE INDEX albums_flagged     ON albums (workspace, arrival) WHERE flagged = 1;
CREATE INDEX albums_pending     ON albums (workspace, arrival) WHERE (media & 1) <> 0;
CREATE INDEX albums_ready       ON albums (workspace, arrival) WHERE (media & 2) <> 0;
CREATE INDEX albums_failed      ON albums (workspace, arrival) WHERE (media & 4) <> 0;
CREATE INDEX albums_unavailable ON albums (workspace, arrival) WHERE (media & 8) <> 0;
CREATE INDEX albums_timers      ON albums (workspace, source, deadline) WHERE deadline IS NOT NULL;
CREATE INDEX albums_waiting     ON albums (chat_key) WHERE deadline IS NOT NULL;

CREATE TABLE conversations (
    id           BYTEA NOT NULL,
    workspace    TEXT NOT NULL,
    provider_key BIGINT NOT NULL,
    account_key  BIGINT NOT NULL,
    chat_key     BIGINT NOT NULL,
    -- Of its latest message.
    sort_time    BIGINT NOT NULL,
    arrival      BIGINT NOT NULL,
    messages     BIGINT NOT NULL,
    -- When a live inbound message last came.
    heard_at     BIGINT NOT NULL,
    PRIMARY KEY (id, workspace)
);
CREATE INDEX conversations_by_time ON conversations (workspace, sort_time, arrival);

-- Ids of erased messages and albums, so that a repeated relay brings nothing back and decides nothing twice.
CREATE TABLE removed (
    id        BYTEA NOT NULL,
    workspace TEXT NOT NULL,
    decided   BIGINT NOT NULL,
    PRIMARY KEY (id, workspace)
);

CREATE TABLE decisions (
    id        BYTEA NOT NULL,
    workspace TEXT NOT NULL,
    album_id  BYTEA,
    ordinal   BIGINT NOT NULL,
    record    BYTEA NOT NULL,
    PRIMARY KEY (id, workspace)
);
CREATE INDEX decisions_of_album ON decisions (album_id, ordinal) WHERE album_id IS NOT NULL;

CREATE TABLE jobs (
    decision_id  BYTEA NOT NULL,
    consumer     TEXT NOT NULL,
    workspace    TEXT NOT NULL,
    conversation BYTEA NOT NULL,
    arrival      BIGINT NOT NULL,
    -- 0 to 3 are unfinished.
    state        BIGINT NOT NULL,
    due_at       BIGINT,
    awaits_files BIGINT NOT NULL,
    record       BYTEA NOT NULL,
    PRIMARY KEY (decision_id, consumer, workspace)
);
CREATE INDEX jobs_by_state ON jobs (workspace, consumer, state, arrival);
CREATE INDEX jobs_due      ON jobs (workspace, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX jobs_in_line  ON jobs (conversation, consumer, arrival) WHERE state <= 3;
CREATE INDEX jobs_awaiting ON jobs (conversation) WHERE awaits_files = 1;

CREATE TABLE reviews (
    id         BYTEA NOT NULL,
    workspace  TEXT NOT NULL,
    -- The album or decision that it goes with when that is removed.
    subject    BYTEA NOT NULL,
    resolved   BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    record     BYTEA NOT NULL,
    PRIMARY KEY (id, workspace)
);
CREATE INDEX reviews_by_time    ON reviews (workspace, resolved, created_at, id);
CREATE INDEX reviews_of_subject ON reviews (subject);
