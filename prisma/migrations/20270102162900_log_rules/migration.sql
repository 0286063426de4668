CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "LoggingPolicy"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Erasure rewrites a page's other columns, but never what was offered and bought.
CREATE TRIGGER fixed_offers BEFORE UPDATE OF log_id, page, offers ON log_pages
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- These bytes are already compressed, or random, so trying again would only cost time.
ALTER TABLE log_pages
  ALTER offers SET STORAGE EXTERNAL, ALTER contexts SET STORAGE EXTERNAL, ALTER customers SET STORAGE EXTERNAL;
ALTER TABLE upload_chunks ALTER deflated SET STORAGE EXTERNAL;
