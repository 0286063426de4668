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
