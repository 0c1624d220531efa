-- FactMarketHistory.
--
-- PostgreSQL recomputes a moving maximum from scratch for each row. So the 52 weeks up to a day are split at New Year:
-- the head, from 1 January to the day, is a plain running maximum; the tail, from the same day a year earlier to
-- 31 December, is one that runs backwards. A tail changes on only a few days of a year, and just those are kept.

-- A price and its day in one number, so that one max or min finds both. Among equal prices the earliest day wins.
CREATE FUNCTION tpcdi_low_mark(price numeric, day date) RETURNS bigint LANGUAGE sql IMMUTABLE
RETURN ((price * 100)::bigint << 22) + (day - date '0001-01-01');

CREATE FUNCTION tpcdi_high_mark(price numeric, day date) RETURNS bigint LANGUAGE sql IMMUTABLE
RETURN ((price * 100)::bigint << 22) + (date '9999-12-31' - day);

CREATE FUNCTION tpcdi_mark_price(mark bigint) RETURNS numeric LANGUAGE sql IMMUTABLE
RETURN (mark >> 22) * 0.01;

CREATE FUNCTION tpcdi_mark_days(mark bigint) RETURNS integer LANGUAGE sql IMMUTABLE
RETURN (mark & 4194303)::integer;

-- Symbols as numbers, which sort several times faster.
CREATE VIEW tpcdi_security AS
SELECT *, min(SK_SecurityID) OVER (PARTITION BY Symbol) AS series FROM DimSecurity;

-- As of a batch: the days whose high or low no later day of their year has beaten, with the extremes from then to the
-- year's end. They are all that the next batch needs to know of the past.
CREATE TABLE tpcdi_market_tail (
    batch integer NOT NULL,
    series bigint NOT NULL,
    year integer NOT NULL,
    day date NOT NULL,
    high bigint NOT NULL,
    low bigint NOT NULL
);

-- The batch's quotes, and before them the previous batch's tails, which have no security.
CREATE FUNCTION tpcdi_quotes(this_batch integer, lookup_date date)
RETURNS TABLE (series bigint, year integer, day date, high bigint, low bigint, security bigint, line bigint,
               close_price numeric, day_high numeric, day_low numeric, volume bigint) LANGUAGE sql STABLE AS $$
    SELECT series, year, day, high, low, NULL, NULL, NULL, NULL, NULL, NULL
    FROM tpcdi_market_tail
    WHERE batch = this_batch - 1
    UNION ALL
    SELECT coalesce(series, tpcdi_unknown('DailyMarket.txt', source_line, DM_S_SYMB, 'DimSecurity on that day')::bigint),
           date_part('year', DM_DATE)::integer, DM_DATE, tpcdi_high_mark(DM_HIGH, DM_DATE), tpcdi_low_mark(DM_LOW, DM_DATE),
           SK_SecurityID, source_line, DM_CLOSE, DM_HIGH, DM_LOW, DM_VOL
    FROM tpcdi_stage_market
    LEFT JOIN tpcdi_security ON Symbol = DM_S_SYMB AND tpcdi_covers(EffectiveDate, EndDate, coalesce(lookup_date, DM_DATE))
$$;

-- For each company and quarter (counted as year * 4 + quarter): its earnings per share over the four before.
CREATE VIEW tpcdi_earnings AS
SELECT CompanyID, FI_YEAR * 4 + FI_QTR + ahead AS quarter, nullif(sum(FI_BASIC_EPS), 0) AS per_share
FROM Financial JOIN DimCompany USING (SK_CompanyID) CROSS JOIN generate_series(1, 4) ahead
WHERE FI_YEAR >= (SELECT date_part('year', min(DM_DATE))::integer - 1 FROM tpcdi_stage_market)
GROUP BY 1, 2;

CREATE FUNCTION tpcdi_load_market_history() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    this_batch integer := tpcdi_batch();
    lookup_date date := tpcdi_lookup_date();
BEGIN
    IF NOT EXISTS (SELECT FROM tpcdi_finished_step WHERE batch = this_batch AND step = 'load_financials') THEN
        RAISE EXCEPTION 'The market history needs the earnings in Financial, which is not loaded yet';
    END IF;

    INSERT INTO tpcdi_market_tail
    SELECT this_batch, series, year, day, tail_high, tail_low
    FROM (
        SELECT series, year, day, high, low, max(high) OVER backwards AS tail_high, min(low) OVER backwards AS tail_low
        FROM tpcdi_quotes(this_batch, lookup_date)
        WINDOW backwards AS (PARTITION BY series, year ORDER BY day DESC ROWS UNBOUNDED PRECEDING)
    ) tail
    WHERE high = tail_high OR low = tail_low;
    ANALYZE tpcdi_market_tail;

    INSERT INTO FactMarketHistory
    SELECT security, s.SK_CompanyID,
           coalesce(today.SK_DateID, tpcdi_unknown('DailyMarket.txt', line, day, 'DimDate')::integer),
           round(close_price / per_share, 2), round(100 * Dividend / close_price, 2),
           tpcdi_mark_price(high), high_day.SK_DateID, tpcdi_mark_price(low), low_day.SK_DateID,
           close_price, day_high, day_low, volume, this_batch
    FROM (
        SELECT security, line, day, close_price, day_high, day_low, volume,
               head.year * 4 + date_part('quarter', day)::integer AS quarter,
               greatest(head_high, highs[width_bucket((day - interval '1 year')::date, days) + 1]) AS high,
               least(head_low, lows[width_bucket((day - interval '1 year')::date, days) + 1]) AS low
        FROM (
            SELECT *, max(high) OVER forwards AS head_high, min(low) OVER forwards AS head_low
            FROM tpcdi_quotes(this_batch, lookup_date)
            WINDOW forwards AS (PARTITION BY series, year ORDER BY day ROWS UNBOUNDED PRECEDING)
        ) head
        LEFT JOIN (
            SELECT series, year, array_agg(day ORDER BY day) AS days,
                   array_agg(high ORDER BY day) AS highs, array_agg(low ORDER BY day) AS lows
            FROM tpcdi_market_tail
            WHERE batch = this_batch
            GROUP BY series, year
        ) tail ON tail.series = head.series AND tail.year = head.year - 1
        WHERE security IS NOT NULL
        OFFSET 0
    ) quote
    JOIN (SELECT SK_SecurityID, SK_CompanyID, CompanyID, Dividend FROM DimSecurity JOIN DimCompany USING (SK_CompanyID)) s
        ON s.SK_SecurityID = security
    LEFT JOIN tpcdi_earnings e ON (e.CompanyID, e.quarter) = (s.CompanyID, quote.quarter)
    LEFT JOIN DimDate today ON today.DateValue = day
    LEFT JOIN DimDate high_day ON high_day.DateValue = date '9999-12-31' - tpcdi_mark_days(high)
    LEFT JOIN DimDate low_day ON low_day.DateValue = date '0001-01-01' + tpcdi_mark_days(low);
    ANALYZE FactMarketHistory;

    PERFORM tpcdi_log('FactMarketHistory', 'No earnings for company', 'Alert', 'DM_S_SYMB = ' || Symbol)
    FROM DimSecurity
    WHERE SK_SecurityID IN (SELECT SK_SecurityID FROM FactMarketHistory WHERE BatchID = this_batch AND PERatio IS NULL)
    GROUP BY Symbol;
END $$;
