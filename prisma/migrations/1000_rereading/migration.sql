-- The same bytes can arrive again under a name that says more about their format.
ALTER TABLE documents ADD reread_in integer[] NOT NULL DEFAULT '{}';
