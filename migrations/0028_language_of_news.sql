-- A post that may have arrived is looked for by its words, so every try must use the same language.
-- These hold the language of the first try, and are NULL until it is made.
ALTER TABLE announcements ADD COLUMN language TEXT;
ALTER TABLE nights ADD COLUMN reminder_language TEXT;
