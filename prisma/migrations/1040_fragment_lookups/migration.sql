-- Statistics are always older than the newest case, so the planner would take that case for empty, and
-- read all of its fragments to find a few by id. With none on these columns it uses the whole key.
ALTER TABLE fragments ALTER case_id SET STATISTICS 0, ALTER workspace_id SET STATISTICS 0;
