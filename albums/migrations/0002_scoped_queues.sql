-- A token that is limited to a scope lists jobs and reviews by these keys, as it does messages.
ALTER TABLE jobs ADD COLUMN provider_key BIGINT;
ALTER TABLE jobs ADD COLUMN account_key BIGINT;
ALTER TABLE jobs ADD COLUMN chat_key BIGINT;
-- Its decision has been erased. The row stays for the sake of its lease, and no list shows it.
ALTER TABLE jobs ADD COLUMN erased BIGINT NOT NULL DEFAULT 0;
UPDATE jobs SET (provider_key, account_key, chat_key) = (
    SELECT provider_key, account_key, chat_key FROM conversations WHERE id = jobs.conversation
);
CREATE INDEX jobs_by_chat ON jobs (chat_key, arrival);

ALTER TABLE reviews ADD COLUMN provider_key BIGINT;
ALTER TABLE reviews ADD COLUMN account_key BIGINT;
ALTER TABLE reviews ADD COLUMN chat_key BIGINT;
-- The subject is an album, a decision of an album, or a standalone decision that has a job.
UPDATE reviews SET (provider_key, account_key, chat_key) = (
    SELECT provider_key, account_key, chat_key FROM albums
    WHERE id = coalesce((SELECT album_id FROM decisions WHERE id = reviews.subject), reviews.subject)
);
UPDATE reviews SET (provider_key, account_key, chat_key) = (
    SELECT provider_key, account_key, chat_key FROM jobs WHERE decision_id = reviews.subject LIMIT 1
) WHERE chat_key IS NULL;
CREATE INDEX reviews_by_chat ON reviews (chat_key, created_at, id);
