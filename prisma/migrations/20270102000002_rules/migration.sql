CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "LoggingPolicy"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Erasure rewrites a page's other columns, but never what was offered and bought.
CREATE TRIGGER fixed_offers BEFORE UPDATE OF log_id, page, offers ON log_pages
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- These bytes are already compressed, or random, so trying again would only cost time.
ALTER TABLE log_pages
  ALTER offers SET STORAGE EXTERNAL, ALTER contexts SET STORAGE EXTERNAL, ALTER customers SET STORAGE EXTERNAL;
ALTER TABLE upload_chunks ALTER deflated SET STORAGE EXTERNAL;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON checkpoints
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON tree_nodes
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON signing_keys
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER immutable BEFORE UPDATE OR DELETE OR TRUNCATE ON "Certificate"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- An attempt is never removed, and changes only until it ends.
CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON "CertificateAttempt"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER ended BEFORE UPDATE ON "CertificateAttempt"
  FOR EACH ROW WHEN (OLD.status <> 'pending') EXECUTE FUNCTION refuse_change();

CREATE TRIGGER immutable BEFORE UPDATE OR DELETE OR TRUNCATE ON "Revision"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER immutable BEFORE UPDATE OR DELETE OR TRUNCATE ON "Review"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

INSERT INTO "NoticeRule" (id, name, jurisdictions, "from", notice, "forceBaseline", confirmed) VALUES
  ('new-york', 'New York: General Business Law § 349-a', '{US-NY}', '2025-07-08T04:00Z',
   'THIS PRICE WAS SET BY AN ALGORITHM USING YOUR PERSONAL DATA', false, false),
  ('european-union', 'European Union: Consumer Rights Directive, Article 6(1)(ea)',
   '{AT,BE,BG,CY,CZ,DE,DK,EE,ES,FI,FR,GR,HR,HU,IE,IT,LT,LU,LV,MT,NL,PL,PT,RO,SE,SI,SK}', '2022-05-28T00:00Z',
   'This price was personalised on the basis of automated decision-making.', false, false);
