package org.nifitpcdi.sandbox.tpcdi.damage;

import static org.nifitpcdi.sandbox.tpcdi.damage.Damage.each;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Broken histories. Each belongs to an added member that no fact points to, so that only its own checks see it. */
final class HistoryDamages {
    private static final Map<String, String> NATURAL_KEYS = Map.of(
            "DimAccount", "accountid", "DimCompany", "companyid", "DimCustomer", "customerid", "DimSecurity", "symbol");
    private static final List<String> DIMENSIONS = List.copyOf(NATURAL_KEYS.keySet());

    /** Dates are days after the start of the version that is copied; a null end is the end of time. */
    private record Version(int surrogateKey, int start, Integer end, String otherColumns) {
        Version(int surrogateKey, int start, Integer end) {
            this(surrogateKey, start, end, "{}");
        }

        String insertInto(String dimension) {
            return """
                    INSERT INTO %1$s
                    SELECT (jsonb_populate_record(original, jsonb_build_object(
                        lower('%2$s'), %4$s, '%3$s', -1, 'name', 'Added', 'iscurrent', %6$s IS NULL,
                        'effectivedate', EffectiveDate + %5$s,
                        'enddate', coalesce(EffectiveDate + %6$s::integer, '9999-12-31')) || '%7$s')).*
                    FROM %1$s original WHERE IsCurrent AND %2$s >= 0 ORDER BY EffectiveDate, %3$s LIMIT 1;
                    """.formatted(
                            dimension,
                            Damage.keyOf(dimension),
                            NATURAL_KEYS.get(dimension),
                            surrogateKey,
                            start,
                            end,
                            otherColumns);
        }
    }

    private HistoryDamages() {}

    static Stream<Damage> all() {
        return Stream.of(intervals(), batches(), DIMENSIONS.stream().map(HistoryDamages::status))
                .flatMap(damages -> damages);
    }

    private static Stream<Damage> intervals() {
        String dropKeys = String.join("", each(DIMENSIONS, "ALTER TABLE %1$s DROP CONSTRAINT %1$s_pkey;"));
        return Stream.of(
                Damage.of("a gap between versions", add(new Version(-1, 0, 1), new Version(-2, 2, null)))
                        .reddens(each(DIMENSIONS, "%s EndDate")),
                Damage.of(
                                "a version inside another",
                                add(new Version(-1, 0, 2), new Version(-2, 1, 2), new Version(-3, 2, null)))
                        .reddens(each(DIMENSIONS, "%s Overlap")),
                Damage.of("a replaced version left open", add(new Version(-1, 0, null), new Version(-2, 1, null)))
                        .reddens(each(DIMENSIONS, "%s Overlap"))
                        .reddens(each(DIMENSIONS, "%s End of Time")),
                Damage.of("only a version of no length", add(new Version(-1, 0, 0)))
                        .reddens(each(DIMENSIONS, "%s consolidation"))
                        .reddens(each(DIMENSIONS, "%s End of Time")),
                Damage.of(
                                "an open version that is not current",
                                add(new Version(-1, 0, null, "{\"iscurrent\": false}")))
                        .reddens("DimAccount IsCurrent", "DimCustomer IsCurrent", "DimSecurity IsCurrent"),
                Damage.of("a surrogate key used twice", dropKeys + add(new Version(-1, 0, 1), new Version(-1, 1, null)))
                        .reddens(each(DIMENSIONS, "%s distinct keys")));
    }

    private static Stream<Damage> batches() {
        List<String> startChecks = each(DIMENSIONS, "%s EffectiveDate");
        return Stream.of(
                Damage.of("a version that starts after its batch", add(new Version(-1, 40_000, null)))
                        .reddensFrom(1, 1, startChecks),
                Damage.of("versions that start before their batches", add(ofBatch(2, 0, 1), ofBatch(3, 1, null)))
                        .reddensFrom(2, 3, startChecks)
                        .reddens("DimCompany batches", "DimSecurity batches"),
                Damage.of("a version from a fourth batch", add(ofBatch(4, 0, null)))
                        .reddens(each(DIMENSIONS, "%s batches")));
    }

    private static Damage status(String dimension) {
        return Damage.of(
                        dimension + " with a status in capitals",
                        new Version(-1, 0, null, "{\"status\": \"ACTIVE\"}").insertInto(dimension))
                .reddens(dimension + " Status");
    }

    private static Version ofBatch(int batch, int start, Integer end) {
        return new Version(-batch, start, end, "{\"batchid\": " + batch + "}");
    }

    private static String add(Version... versions) {
        return DIMENSIONS.stream()
                .flatMap(dimension -> Stream.of(versions).map(version -> version.insertInto(dimension)))
                .collect(Collectors.joining());
    }
}
