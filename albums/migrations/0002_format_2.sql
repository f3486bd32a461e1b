-- Runs on SQLite and on PostgreSQL. The service then moves the rows of the format_1_ tables, and drops those.
-- A *_key column is a 64-bit hash of the workspace and a sender's text. src/store/tables/category.rs explains category.
-- Columns are in order of width, which spares PostgreSQL any padding.

-- Every write begins by reading this column, so a replica of the older version can write nothing from here on.
ALTER TABLE workspaces RENAME COLUMN position TO last_position;
-- The account_key of its first message. Most workspaces have no other account, so the indexes by account leave it out.
ALTER TABLE workspaces ADD COLUMN main_account_key BIGINT;
ALTER TABLE removed RENAME TO tombstones;

DROP INDEX messages_of_album;
DROP INDEX messages_by_time;
DROP INDEX messages_by_account;
DROP INDEX messages_by_chat;
DROP INDEX messages_by_sender;
DROP INDEX messages_standalone;
DROP INDEX messages_pending;
DROP INDEX messages_ready;
DROP INDEX messages_failed;
DROP INDEX messages_unavailable;
DROP INDEX albums_by_time;
DROP INDEX albums_by_account;
DROP INDEX albums_by_chat;
DROP INDEX albums_by_sender;
DROP INDEX albums_by_state;
DROP INDEX albums_flagged;
DROP INDEX albums_pending;
DROP INDEX albums_ready;
DROP INDEX albums_failed;
DROP INDEX albums_unavailable;
DROP INDEX albums_timers;
DROP INDEX albums_waiting;
DROP INDEX conversations_by_time;
DROP INDEX decisions_of_album;
DROP INDEX jobs_by_state;
DROP INDEX jobs_due;
DROP INDEX jobs_in_line;
DROP INDEX jobs_awaiting;
DROP INDEX reviews_by_time;
DROP INDEX reviews_of_subject;
ALTER TABLE watermarks RENAME TO format_1_watermarks;
ALTER TABLE feed RENAME TO format_1_feed;
ALTER TABLE messages RENAME TO format_1_messages;
ALTER TABLE albums RENAME TO format_1_albums;
ALTER TABLE conversations RENAME TO format_1_conversations;
ALTER TABLE decisions RENAME TO format_1_decisions;
ALTER TABLE jobs RENAME TO format_1_jobs;
ALTER TABLE reviews RENAME TO format_1_reviews;

CREATE TABLE source_watermarks (
    workspace TEXT NOT NULL,
    source    TEXT NOT NULL,
    record    BYTEA NOT NULL,
    PRIMARY KEY (workspace, source)
);

-- It has one row, whose record is NULL until the first report. Reports take turns by locking it.
CREATE TABLE shared_watermark (record BYTEA);
INSERT INTO shared_watermark VALUES (NULL);

CREATE TABLE feed (
    position  BIGINT NOT NULL,
    chat_key  BIGINT NOT NULL,
    workspace TEXT NOT NULL,
    record    BYTEA NOT NULL,
    CONSTRAINT feed_in_order PRIMARY KEY (workspace, position)
);

CREATE TABLE messages (
    category      BIGINT NOT NULL,
    account_key   BIGINT NOT NULL,
    chat_key      BIGINT NOT NULL,
    sender_key    BIGINT NOT NULL,
    sort_time     BIGINT NOT NULL,
    arrival       BIGINT NOT NULL,
    -- No two albums of a workspace share an arrival. Unlike their ids, arrivals ascend.
    album_arrival BIGINT,
    -- It leads from the provider's id to the row.
    id_key        BIGINT NOT NULL,
    size          INT NOT NULL,
    -- It is 0 for a message that needs a job.
    why_no_job    INT NOT NULL,
    id            BYTEA NOT NULL,
    workspace     TEXT NOT NULL,
    -- Sorts in display order. It is empty for an album's first few small children, which are sorted in memory. A NULL
    -- would make PostgreSQL's row eight bytes longer.
    place         BYTEA NOT NULL,
    record        BYTEA NOT NULL,
    CONSTRAINT messages_by_id PRIMARY KEY (id)
);
CREATE INDEX messages_of_album    ON messages (album_arrival, place) WHERE album_arrival IS NOT NULL;
CREATE INDEX messages_by_category ON messages (workspace, category, sort_time, arrival);
CREATE INDEX messages_by_account  ON messages (account_key, sort_time, arrival) WHERE (category & 1024) = 0;
CREATE INDEX messages_by_chat     ON messages (chat_key, sort_time, arrival);
CREATE INDEX messages_by_sender   ON messages (sender_key, sort_time, arrival);
CREATE INDEX messages_by_id_key   ON messages (id_key);

CREATE TABLE albums (
    category     BIGINT NOT NULL,
    account_key  BIGINT NOT NULL,
    chat_key     BIGINT NOT NULL,
    sender_key   BIGINT NOT NULL,
    arrival      BIGINT NOT NULL,
    id_key       BIGINT NOT NULL,
    -- Its timer, and the source whose watermark that runs on, as WORKSPACE/SOURCE. Both are NULL unless it waits.
    deadline     BIGINT,
    timer_source TEXT,
    id           BYTEA NOT NULL,
    workspace    TEXT NOT NULL,
    record       BYTEA NOT NULL,
    CONSTRAINT albums_by_id PRIMARY KEY (id)
);
CREATE INDEX albums_by_category ON albums (workspace, category, arrival);
CREATE INDEX albums_by_account  ON albums (account_key, arrival) WHERE (category & 1024) = 0;
CREATE INDEX albums_by_chat     ON albums (chat_key, arrival);
CREATE INDEX albums_by_sender   ON albums (sender_key, arrival);
CREATE INDEX albums_by_id_key   ON albums (id_key);
CREATE INDEX albums_timers      ON albums (timer_source, deadline) WHERE deadline IS NOT NULL;
CREATE INDEX albums_waiting     ON albums (chat_key) WHERE deadline IS NOT NULL;

CREATE TABLE conversations (
    category    BIGINT NOT NULL,
    account_key BIGINT NOT NULL,
    chat_key    BIGINT NOT NULL,
    -- Of its latest message.
    sort_time   BIGINT NOT NULL,
    arrival     BIGINT NOT NULL,
    messages    BIGINT NOT NULL,
    -- When intake last received a live inbound message outside its threads.
    heard_at    BIGINT NOT NULL,
    id          BYTEA NOT NULL,
    workspace   TEXT NOT NULL,
    CONSTRAINT conversations_by_id PRIMARY KEY (id)
);
CREATE INDEX conversations_by_category ON conversations (workspace, category, sort_time, arrival);

-- What a search finds conversations by. A row stands for all of a conversation's messages that give the same names.
CREATE TABLE names (
    category    BIGINT NOT NULL,
    account_key BIGINT NOT NULL,
    chat_key    BIGINT NOT NULL,
    -- Of the latest of those messages.
    sort_time   BIGINT NOT NULL,
    messages    BIGINT NOT NULL,
    -- The conversation's id, and eight bytes of a hash of the names.
    id          BYTEA NOT NULL,
    workspace   TEXT NOT NULL,
    -- ASCII letters, digits and spaces.
    words       TEXT NOT NULL,
    title       BYTEA,
    CONSTRAINT names_by_id PRIMARY KEY (id)
);
CREATE INDEX names_by_workspace ON names (workspace);

CREATE TABLE threads (
    -- When intake last received a live inbound message.
    heard_at     BIGINT NOT NULL,
    conversation BYTEA NOT NULL,
    id           BYTEA NOT NULL,
    CONSTRAINT threads_by_id PRIMARY KEY (conversation, id)
);

CREATE TABLE decisions (
    ordinal   BIGINT NOT NULL,
    id        BYTEA NOT NULL,
    workspace TEXT NOT NULL,
    album_id  BYTEA,
    record    BYTEA NOT NULL,
    CONSTRAINT decisions_by_id PRIMARY KEY (id)
);
-- An album's record names its first decision, and most albums have no other.
CREATE INDEX decisions_of_album ON decisions (album_id, ordinal) WHERE ordinal > 0;

CREATE TABLE jobs (
    category     BIGINT NOT NULL,
    account_key  BIGINT NOT NULL,
    chat_key     BIGINT NOT NULL,
    arrival      BIGINT NOT NULL,
    due_at       BIGINT,
    -- 0 to 3 are unfinished.
    state        INT NOT NULL,
    awaits_files INT NOT NULL,
    -- Its decision has been erased. The row stays for the sake of its lease, and no list shows it.
    erased       INT NOT NULL,
    decision_id  BYTEA NOT NULL,
    conversation BYTEA NOT NULL,
    thread       BYTEA NOT NULL,
    workspace    TEXT NOT NULL,
    consumer     TEXT NOT NULL,
    record       BYTEA NOT NULL,
    CONSTRAINT jobs_by_id PRIMARY KEY (decision_id, consumer)
);
CREATE INDEX jobs_by_state   ON jobs (state, workspace, consumer, arrival);
CREATE INDEX jobs_by_chat    ON jobs (chat_key, arrival);
CREATE INDEX jobs_due        ON jobs (workspace, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX jobs_unfinished ON jobs (thread, consumer, arrival) WHERE state <= 3;
CREATE INDEX jobs_awaiting   ON jobs (conversation) WHERE awaits_files = 1;

CREATE TABLE reviews (
    category    BIGINT NOT NULL,
    account_key BIGINT NOT NULL,
    chat_key    BIGINT NOT NULL,
    created_at  BIGINT NOT NULL,
    resolved    INT NOT NULL,
    cause       INT NOT NULL,
    id          BYTEA NOT NULL,
    -- The album or decision that it goes with when that is removed.
    subject     BYTEA NOT NULL,
    workspace   TEXT NOT NULL,
    -- It is empty unless the review holds a job.
    consumer    TEXT NOT NULL,
    record      BYTEA NOT NULL,
    CONSTRAINT reviews_by_id PRIMARY KEY (id)
);
CREATE INDEX reviews_by_time    ON reviews (resolved, workspace, created_at, id);
CREATE INDEX reviews_by_chat    ON reviews (chat_key, created_at, id);
CREATE INDEX reviews_of_subject ON reviews (subject);

CREATE TABLE last_claims (
    claimed_at BIGINT NOT NULL,
    workspace  TEXT NOT NULL,
    consumer   TEXT NOT NULL,
    PRIMARY KEY (workspace, consumer)
);

-- What clients want of intake. Each new row clears out those that are more than a few seconds old.
CREATE TABLE questions (
    id       BIGINT NOT NULL PRIMARY KEY,
    asked_at BIGINT NOT NULL,
    question BYTEA NOT NULL,
    answer   BYTEA
);
CREATE INDEX questions_by_time ON questions (asked_at);

-- A readiness probe writes to its one row.
CREATE TABLE probes (probed_at BIGINT NOT NULL);
INSERT INTO probes VALUES (0);

-- Its one row counts the transactions that have erased something, and those whose bytes have left SQLite's files. The
-- older version may have stopped with one undone.
CREATE TABLE scrubs (requested BIGINT NOT NULL, done BIGINT NOT NULL);
INSERT INTO scrubs VALUES (1, 0);
