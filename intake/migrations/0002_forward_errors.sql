-- Why the latest try failed. albumd wrote the text, so it holds nothing of a sender's.
ALTER TABLE forwards ADD COLUMN last_error TEXT;
