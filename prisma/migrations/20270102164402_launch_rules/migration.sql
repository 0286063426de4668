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
