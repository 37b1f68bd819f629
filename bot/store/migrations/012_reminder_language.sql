-- The language in which a reminder was asked for, and is delivered.
ALTER TABLE reminders ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
