-- Postgres's own compression is slower than the disk that it saves, and most originals are compressed already.
ALTER TABLE blob_chunks ALTER bytes SET STORAGE EXTERNAL;
