-- Runs on SQLite and on PostgreSQL. Webhooks wait for it, so it reads no table that has a row for each message.

-- Every write begins by reading this column, so a replica of the older version can write nothing from here on.
ALTER TABLE workspaces RENAME COLUMN last_position TO latest_position;
-- How far positions are ahead of the clock. See platform/src/db/workspace_lock.rs.
ALTER TABLE workspaces ADD COLUMN position_lead BIGINT NOT NULL DEFAULT 0;
-- Retention has removed every message that arrived up to here.
ALTER TABLE workspaces ADD COLUMN expired_through BIGINT NOT NULL DEFAULT 0;
-- Up to here, the rows of expired messages have been deleted too.
ALTER TABLE workspaces ADD COLUMN forgotten_through BIGINT NOT NULL DEFAULT 0;

-- It is NULL in a row of an earlier format, whose arrival is also its time.
ALTER TABLE messages ADD COLUMN received_at BIGINT;
ALTER TABLE deliveries ADD COLUMN received_at BIGINT;
ALTER TABLE forwards ADD COLUMN received_at BIGINT NOT NULL DEFAULT 0;
UPDATE forwards SET received_at = arrival;
-- The row has no record, and goes after retention.expired_ids. That of an erased message stays for ever.
ALTER TABLE messages ADD COLUMN has_expired INT NOT NULL DEFAULT 0;

-- As removed_files, for names that say when they were given. src/store/removed_files.rs has the rules.
CREATE TABLE removed_dated_files (named_at BIGINT NOT NULL, object TEXT NOT NULL, PRIMARY KEY (named_at, object));
CREATE TABLE forgotten_files (id INT NOT NULL PRIMARY KEY, named_through BIGINT NOT NULL);
INSERT INTO forgotten_files VALUES (1, 0);

-- PostgreSQL refuses to update a published table that has no key, and SQLite can give one only to a new table.
DROP TABLE probes;
CREATE TABLE probes (id INT NOT NULL PRIMARY KEY, probed_at BIGINT NOT NULL);
INSERT INTO probes VALUES (1, 0);

ALTER TABLE scrubs RENAME TO format_2_scrubs;
CREATE TABLE scrubs (id INT NOT NULL PRIMARY KEY, requested BIGINT NOT NULL, done BIGINT NOT NULL);
INSERT INTO scrubs SELECT 1, requested, done FROM format_2_scrubs;
DROP TABLE format_2_scrubs;

-- The messages of different people to which a provider gave one id. The first of them has the id `shared_id`, and gets a
-- row only once it is erased. `party` has a short hash of each of the person's addresses.
CREATE TABLE namesakes (
    shared_id  BYTEA NOT NULL,
    message_id BYTEA NOT NULL,
    party      BYTEA NOT NULL,
    PRIMARY KEY (shared_id, message_id)
);

-- Which messages hold a copy of which others. A delivery with no message has the start of its own id as `holder_id`.
CREATE TABLE copies (
    original_id BYTEA NOT NULL,
    holder_id   BYTEA NOT NULL,
    PRIMARY KEY (original_id, holder_id)
);
CREATE INDEX copies_by_holder ON copies (holder_id);

-- The workspaces that an earlier format wrote to. Their messages up to `last_arrival` are read once, in the background.
CREATE TABLE upgrades (
    last_arrival BIGINT NOT NULL,
    -- When that was.
    last_time    BIGINT NOT NULL DEFAULT 0,
    read_through BIGINT NOT NULL,
    -- When this format first served the database.
    upgraded_at  BIGINT,
    workspace    TEXT NOT NULL PRIMARY KEY
);
INSERT INTO upgrades (workspace, last_arrival, last_time, read_through)
SELECT workspace, latest_position, latest_position, 0 FROM workspaces;

-- When the account last wrote in each conversation, if that was in the last ten minutes.
CREATE TABLE last_outbound (sent_at BIGINT NOT NULL, conversation BYTEA NOT NULL PRIMARY KEY, workspace TEXT NOT NULL);

-- Its one row says when some replica was last able to store webhooks.
CREATE TABLE heartbeat (id INT NOT NULL PRIMARY KEY, beat_at BIGINT NOT NULL);
INSERT INTO heartbeat VALUES (1, 0);

-- A source has no gap before it was first served.
CREATE TABLE served_sources (
    served_since BIGINT NOT NULL,
    workspace    TEXT NOT NULL,
    source       TEXT NOT NULL,
    PRIMARY KEY (workspace, source)
);

-- The times in which a source's webhooks could not be stored.
CREATE TABLE gaps (
    began_at  BIGINT NOT NULL,
    ended_at  BIGINT NOT NULL,
    -- When to list it next, if ever. While a try runs, when the claim of `holder` lapses.
    due_at    BIGINT,
    holder    BIGINT,
    failures  BIGINT NOT NULL DEFAULT 0,
    obstacle  INT NOT NULL,
    is_shown  INT NOT NULL,
    workspace TEXT NOT NULL,
    source    TEXT NOT NULL,
    PRIMARY KEY (workspace, source, began_at)
);
CREATE INDEX gaps_due ON gaps (due_at) WHERE due_at IS NOT NULL;

-- A hash of each account that has sent a webhook to a source whose gaps can be listed.
CREATE TABLE source_accounts (
    account   BIGINT NOT NULL,
    seen_at   BIGINT NOT NULL,
    workspace TEXT NOT NULL,
    source    TEXT NOT NULL,
    PRIMARY KEY (workspace, source, account)
);

-- The update is about a deleted message, so its body goes as soon as it has been forwarded.
ALTER TABLE forwards ADD COLUMN is_deleted INT NOT NULL DEFAULT 0;
-- While the workspace is not configured, its outbox stays, and the removals up to here have been sent ahead.
ALTER TABLE sources ADD COLUMN removals_sent_through BIGINT NOT NULL DEFAULT 0;

-- The latest run of webhooks that a source has refused. A later row of `last_deliveries` ends it.
CREATE TABLE refused_webhooks (
    refused_at BIGINT NOT NULL,
    in_a_row   BIGINT NOT NULL,
    workspace  TEXT NOT NULL,
    source     TEXT NOT NULL,
    -- albumd wrote the text, so it holds nothing of a sender's.
    cause      TEXT NOT NULL,
    PRIMARY KEY (workspace, source)
);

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

-- Its one row says who is refilling the albums service's database.
CREATE TABLE refill_lease (id INT NOT NULL PRIMARY KEY, holder BIGINT NOT NULL, held_until BIGINT NOT NULL);
INSERT INTO refill_lease VALUES (1, 0, 0);

-- This gives each backlog's earliest time. Every row meets the condition, which keeps other queries off the index.
CREATE INDEX outbox_by_time ON outbox (workspace, source, queued_time) WHERE length > 0;

-- Chats take turns at downloads. Those that are queued already count as one chat. The index has a condition so that
-- no query which goes by time alone can be planned on it.
ALTER TABLE downloads ADD COLUMN chat BIGINT DEFAULT 0;
CREATE INDEX downloads_by_chat ON downloads (workspace, queue, chat, due_at) WHERE chat IS NOT NULL;

-- The sources whose provider refuses their credentials, each with the last message whose file it refused.
CREATE TABLE refused_credentials (
    refused_at BIGINT NOT NULL,
    workspace  TEXT NOT NULL,
    source     TEXT NOT NULL,
    message_id BYTEA,
    PRIMARY KEY (workspace, source)
);

-- How a source's `files`, `deliveries` or `replies` have failed since the last one that worked, which deletes the row.
CREATE TABLE failure_runs (
    first_at     BIGINT NOT NULL,
    last_at      BIGINT NOT NULL,
    messages     BIGINT NOT NULL,
    last_message BYTEA NOT NULL,
    workspace    TEXT NOT NULL,
    source       TEXT NOT NULL,
    work         TEXT NOT NULL,
    -- One of albumd's own words, so it holds nothing of a sender's.
    reason       TEXT NOT NULL,
    PRIMARY KEY (workspace, source, work)
);

-- Those whom a provider can name in several ways. See src/message/people.rs.
CREATE TABLE people (
    last_arrival BIGINT NOT NULL,
    changed_at   BIGINT NOT NULL,
    id           BYTEA NOT NULL,
    workspace    TEXT NOT NULL,
    record       BYTEA NOT NULL,
    PRIMARY KEY (id)
);
CREATE INDEX people_by_arrival ON people (workspace, last_arrival, id);

-- `id` is the key that a direct chat under the address has.
CREATE TABLE addresses (
    id        BYTEA NOT NULL PRIMARY KEY,
    person_id BYTEA NOT NULL
);

-- Which source has each account of a self-hosted gateway. `id` is the account's key, and `given_name` the gateway's own.
CREATE TABLE gateway_accounts (
    id         BYTEA NOT NULL PRIMARY KEY,
    workspace  TEXT NOT NULL,
    source     TEXT NOT NULL,
    given_name BYTEA NOT NULL,
    name       BYTEA NOT NULL
);
CREATE INDEX gateway_accounts_by_source ON gateway_accounts (workspace, source);

-- The files of replies that have yet to be sent. Each goes to its message when the provider takes it.
CREATE TABLE reply_files (
    stored_at   BIGINT NOT NULL,
    -- When to ask the albums service whether its reply is still to be sent.
    check_at    BIGINT NOT NULL,
    -- The message that its reply answers, with which it is erased.
    answered_id BYTEA NOT NULL,
    workspace   TEXT NOT NULL,
    lease_id    TEXT NOT NULL,
    consumer    TEXT NOT NULL,
    object      TEXT NOT NULL PRIMARY KEY
);
CREATE INDEX reply_files_due ON reply_files (check_at);
CREATE INDEX reply_files_by_message ON reply_files (answered_id);

-- The messages that albumd sent and whose receipts have failed in the last day.
CREATE TABLE failed_replies (
    failed_at  BIGINT NOT NULL,
    message_id BYTEA NOT NULL PRIMARY KEY,
    workspace  TEXT NOT NULL,
    source     TEXT NOT NULL
);
CREATE INDEX failed_replies_by_source ON failed_replies (workspace, source, failed_at);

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
