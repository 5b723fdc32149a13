-- This is Discord's code for the language that the server has chosen with /setup.
ALTER TABLE servers ADD COLUMN language TEXT NOT NULL DEFAULT 'en-US';
