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
        order_id AS "orderId", subject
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
