-- Typed text is stored first, and the document stays pending until its pictures have been read.
ALTER TABLE documents ADD ocr text CHECK (ocr IN ('awaited', 'done'));

CREATE TABLE ocr_settings (
  workspace_id uuid PRIMARY KEY DEFAULT current_workspace() REFERENCES workspaces ON DELETE CASCADE,
  languages text[] NOT NULL
);
CALL protect_table('ocr_settings', 'SELECT, INSERT, UPDATE');
