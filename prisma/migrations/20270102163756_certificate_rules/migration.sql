CREATE TRIGGER immutable BEFORE UPDATE OR DELETE OR TRUNCATE ON "Certificate"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- An attempt is never removed, and changes only until it ends.
CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON "CertificateAttempt"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER ended BEFORE UPDATE ON "CertificateAttempt"
  FOR EACH ROW WHEN (OLD.status <> 'pending') EXECUTE FUNCTION refuse_change();
