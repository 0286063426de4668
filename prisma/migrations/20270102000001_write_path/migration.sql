INSERT INTO streams (id) VALUES (0);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'Rows of % cannot be changed or deleted', TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Ids are only ever compared for equality, and byte order makes their indexes several times cheaper.
ALTER TABLE quotes ALTER order_id TYPE text COLLATE "C";
ALTER TABLE receipts ALTER key TYPE text COLLATE "C";
ALTER TABLE opt_outs ALTER customer_id TYPE text COLLATE "C";

-- Partial, so that the commonest rows cost no index entry.
CREATE INDEX events_rare_by_type ON events (stream_id, type, seq) WHERE type NOT IN ('quote', 'outcome', 'settled');
CREATE INDEX quotes_by_reason ON quotes (stream_id, reason, seq) WHERE reason <> 'learned';
CREATE INDEX quotes_by_order ON quotes (order_id) WHERE order_id IS NOT NULL;

-- Ids arrive in random order, so these two indexes must fit in memory. A hash is a third of an id's size.
CREATE INDEX quotes_by_request ON quotes (hashtextextended(request_id, stream_id));
CREATE INDEX quotes_by_customer ON quotes (hashtextextended(customer_id, stream_id), seq);

-- The way to find a customer's quotes. Adding 0 keeps the planner from walking the primary key instead.
CREATE FUNCTION customer_quotes(stream integer, customer text) RETURNS SETOF quotes LANGUAGE sql STABLE AS $$
  SELECT * FROM quotes WHERE hashtextextended(customer_id, stream_id) = hashtextextended(customer, stream)
    AND customer_id = customer AND stream_id + 0 = stream
$$;

-- A seq that parts the stream's quotes before `moment` from those at or after it.
-- Time never runs backwards within a stream, so a binary search of the primary key stands in for an index on time.
CREATE FUNCTION quote_seq_at(stream integer, moment bigint) RETURNS bigint LANGUAGE plpgsql STABLE AS $$
DECLARE
  low bigint := 0;
  high bigint := (SELECT size FROM streams WHERE id = stream);
  middle bigint;
BEGIN
  WHILE low < high LOOP
    middle := (low + high) / 2;
    IF (SELECT at_ms FROM quotes WHERE stream_id = stream AND seq >= middle ORDER BY seq LIMIT 1) < moment
      THEN low := middle + 1;
      ELSE high := middle;
    END IF;
  END LOOP;
  RETURN low;
END $$;

-- The write path's two statements. They are functions because a function keeps its plans between calls,
-- which a prepared statement cannot do behind a transaction pooler.
-- Lists of text arrive one item to a line, since ids have no control characters and JSON has no raw line feeds.

-- Locks the stream, then reads the clock and the facts in later statements, which see every earlier batch.
-- Plans are made once, perhaps while the tables are empty, when every index looks as good as any other. So each fact
-- is its own probe, written so that only the right index can serve it.
CREATE FUNCTION open_batch(stream integer, request_keys text, customers text, seqs bigint[]) RETURNS json
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_sort = off
SET enable_bitmapscan = off SET enable_memoize = off SET jit = off SET lock_timeout = '10s' AS $$
DECLARE
  state text;
  keys text[] := string_to_array(request_keys, E'\n');
  customer_ids text[] := string_to_array(customers, E'\n');
  known_receipts json;
  found_seqs bigint[];
BEGIN
  SELECT counters INTO state FROM streams WHERE id = stream AND stream > 0 FOR NO KEY UPDATE;
  SELECT json_agg(receipt), array_agg("quoteSeq") INTO known_receipts, found_seqs FROM unnest(keys) wanted, LATERAL (
    SELECT key, quote_seq AS "quoteSeq", fingerprint FROM receipts
    WHERE stream_id = stream AND key BETWEEN wanted AND wanted ORDER BY key LIMIT 1) receipt;
  found_seqs := array_remove(found_seqs || seqs
    || ARRAY(SELECT (SELECT seq FROM quotes WHERE hashtextextended(request_id, stream_id) = hashtextextended(wanted, stream)
                     AND request_id = wanted AND stream_id + 0 = stream) FROM unnest(keys) wanted)
    || ARRAY(SELECT (SELECT seq FROM customer_quotes(stream, wanted) ORDER BY seq DESC LIMIT 1)
             FROM unnest(customer_ids) wanted), NULL);
  RETURN json_build_object(
    'counters', state::json,
    'nowMs', floor(extract(epoch FROM clock_timestamp()) * 1000),
    'receipts', known_receipts,
    'optOuts', ARRAY(SELECT customer_id FROM opt_outs WHERE customer_id = ANY (customer_ids)),
    'quotes', (SELECT json_agg(quote) FROM (SELECT DISTINCT unnest(found_seqs) AS wanted) found, LATERAL (
      SELECT seq, price_minor AS "priceMinor", baseline_minor AS "baselineMinor", closes_at_ms AS "closesAtMs", reason,
        promise, book, lane, outcome, replaced_by IS NOT NULL AS voided, refunded_minor AS "refundedMinor",
        replaced_by AS "replacedBy", personalised, notice, request_id AS "requestId", customer_id AS "customerId",
        order_id AS "orderId", subject,
        (SELECT true FROM opt_outs WHERE opt_outs.customer_id = quotes.customer_id) IS NOT NULL AS "optedOut"
      FROM quotes WHERE stream_id = stream AND seq = wanted LIMIT 1) quote));
END $$;

CREATE FUNCTION write_batch(
  stream integer, first_seq bigint, new_size bigint, new_counters text, at bigint, types text, bodies text,
  seqs bigint[], closes bigint[], prices bigint[], baselines bigint[], promises integer[], firsts boolean[],
  personals boolean[], reasons text, lanes text, books text, arms text, request_ids text, customer_ids text,
  subjects text, notices text[], changed json, new_receipts json) RETURNS void
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off AS $$
DECLARE
  change record;
BEGIN
  UPDATE streams SET size = new_size, counters = new_counters WHERE id = stream;
  INSERT INTO events (stream_id, seq, type, body)
    SELECT stream, generate_series(first_seq, new_size - 1), string_to_table(types, E'\n'), string_to_table(bodies, E'\n');
  INSERT INTO quotes (stream_id, at_ms, seq, closes_at_ms, price_minor, baseline_minor, promise, first, personalised,
                      reason, lane, book, arm, request_id, customer_id, subject, notice)
    SELECT stream, at, unnest(seqs), unnest(closes), unnest(prices), unnest(baselines), unnest(promises), unnest(firsts),
      unnest(personals), string_to_table(reasons, E'\n'), string_to_table(lanes, E'\n'), string_to_table(books, E'\n', ''),
      string_to_table(arms, E'\n', ''), string_to_table(request_ids, E'\n', ''), string_to_table(customer_ids, E'\n'),
      string_to_table(subjects, E'\n'), unnest(notices);
  IF changed IS NOT NULL THEN
    FOR change IN SELECT * FROM json_to_recordset(changed)
      AS (seq bigint, outcome text, "refundedMinor" bigint, "replacedBy" bigint, "orderId" text)
    LOOP
      UPDATE quotes SET outcome = change.outcome, refunded_minor = change."refundedMinor",
        replaced_by = change."replacedBy", order_id = change."orderId"
      WHERE stream_id = stream AND seq = change.seq;
    END LOOP;
  END IF;
  IF new_receipts IS NOT NULL THEN
    INSERT INTO receipts (stream_id, key, quote_seq, fingerprint)
      SELECT stream, * FROM json_to_recordset(new_receipts) AS (key text, "quoteSeq" bigint, fingerprint text);
  END IF;
END $$;
