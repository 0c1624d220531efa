package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.ColumnType;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.RecordTypes;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.RecordCursor;

/** Looks the records of one transaction up in one dimension, with one query for each batch that has new keys. */
final class Lookup {
    private final Dialect database;
    private final LookupSpec spec;
    private final Table table;
    private final LookupSpec.Miss miss;
    private final LookupSpec.Miss nullKey;
    private final @Nullable Validity validity;
    private final List<Names.Pair> keys;
    private final List<ColumnType.Converter> converters;
    private final List<Column> outputs;
    private final List<String> outputNames;
    private final VersionCache cache;
    private final @Nullable Object unknownKey;
    private final @Nullable InferredMembers inferred;
    private List<String> keyFields = List.of();
    private int[] keyIndexes = {};
    private int[] outputIndexes = {};
    private int timeIndex = -1;

    /**
     * What the lookups of a processor share.
     *
     * @param nullKey what a key does that is null in all its parts; null if it is a miss
     */
    record Policy(@Nullable String openEnd, String inferredFrom, ZoneId zone, LookupSpec.@Nullable Miss nullKey) {}

    /** What one record asks for. */
    static final class Request {
        private final @Nullable Object[] key;

        /** Null for a key with a null in it. */
        private final @Nullable String text;

        /** {@link LocalDateTime#MAX} for the current version. */
        private final LocalDateTime time;

        private Request(@Nullable Object[] key, @Nullable String text, LocalDateTime time) {
            this.key = key;
            this.text = text;
            this.time = time;
        }
    }

    Lookup(Dialect database, LookupSpec spec, Table table, Policy policy) {
        this.database = database;
        this.spec = spec;
        this.table = table;
        miss = spec.miss();
        nullKey = Objects.requireNonNullElse(policy.nullKey, miss);
        List<Column> columns = table.columns(spec.validity());
        if (columns.size() != 2 && (!columns.isEmpty() || spec.timeField() != null || miss == LookupSpec.Miss.INFER)) {
            throw new SetupException("The lookup in [" + table
                    + "] needs two validity columns, or none, no time and no inferred members");
        }
        validity = columns.isEmpty()
                ? null
                : new Validity(columns.getFirst(), columns.getLast(), policy.openEnd, policy.zone);
        keys = spec.keys().stream()
                .sorted(Comparator.comparing(pair -> table.column(pair.right()), DimensionLayout.KEY_ORDER))
                .toList();
        List<Column> key = table.columns(keys.stream().map(Names.Pair::right).toList());
        converters =
                key.stream().map(column -> column.type().converter(policy.zone)).toList();
        outputs = table.columns(spec.outputs().stream().map(Names.Pair::right).toList());
        outputNames = spec.outputs().stream().map(Names.Pair::left).toList();
        cache = new VersionCache(new VersionReader(table, key, validity, outputs, null));
        unknownKey =
                miss == LookupSpec.Miss.UNKNOWN || nullKey == LookupSpec.Miss.UNKNOWN ? unknownKey(policy.zone) : null;
        inferred = miss == LookupSpec.Miss.INFER && validity != null
                ? new InferredMembers(database, spec, table, key, validity, policy.inferredFrom, policy.zone)
                : null;
    }

    /** The fields that the lookup adds. */
    List<RecordField> outputFields() {
        return IntStream.range(0, outputs.size())
                .mapToObj(i -> new RecordField(
                        outputNames.get(i), RecordTypes.dataType(outputs.get(i).type())))
                .toList();
    }

    Optional<InferredMembers> inferred() {
        return Optional.ofNullable(inferred);
    }

    /** What is amiss with the table, but does not stop a lookup. */
    Optional<String> warning() {
        List<Column> key =
                table.columns(spec.keys().stream().map(Names.Pair::right).toList());
        return database.ddl().missingIndex(table, "natural key", key, key);
    }

    /** Finds the lookup's fields among those of the incoming and the outgoing records. */
    void bind(List<String> fields, List<String> outputFields) {
        outputIndexes = outputNames.stream().mapToInt(outputFields::indexOf).toArray();
        keyIndexes = keys.stream()
                .mapToInt(pair -> Names.require(fields, pair.left()))
                .toArray();
        keyFields = IntStream.of(keyIndexes).mapToObj(fields::get).toList();
        String time = spec.timeField();
        timeIndex = time == null ? -1 : Names.require(fields, time);
    }

    /** What the cursor's current record asks for. */
    Request request(RecordCursor records) throws InvalidValueException {
        @Nullable Object[] key = new Object[keyIndexes.length];
        boolean whole = true;
        for (int i = 0; i < key.length; i++) {
            key[i] = convert(records, keyIndexes[i], converters.get(i));
            whole &= key[i] != null;
        }
        Object time = whole && timeIndex >= 0 && validity != null
                ? convert(records, timeIndex, validity::time)
                : LocalDateTime.MAX;
        if (time == null) {
            throw new InvalidValueException("chooses the version, and is null")
                    .inField(records.fieldNames().get(timeIndex));
        }
        return new Request(key, whole ? Values.keyText(key, key.length) : null, (LocalDateTime) time);
    }

    void forget() {
        cache.clear();
    }

    /** Reads what the requests need; false if that is too much to hold at once. */
    boolean fetch(List<Request> requests) throws SQLException {
        cache.trim();
        return cache.read(
                database, keys(requests, request -> cache.get(Objects.requireNonNull(request.text)) == null), true);
    }

    /** Whether one of the requests, which have been fetched, needs an inferred member. */
    boolean needsMembers(List<Request> requests) {
        return inferred != null && !keys(requests, this::precedesHistory).isEmpty();
    }

    /** Inserts the members that are still missing now that the dimension is locked, and counts them. */
    int infer(List<Request> requests) throws SQLException {
        cache.read(database, keys(requests, this::precedesHistory), false);
        Map<String, @Nullable Object[]> missing = keys(requests, this::precedesHistory);
        Map<String, InferredMembers.Member> members = new LinkedHashMap<>();
        missing.forEach((text, key) -> members.put(text, new InferredMembers.Member(key, cache.firstStart(text))));
        if (!members.isEmpty()) {
            Objects.requireNonNull(inferred).insert(members);
            cache.read(database, missing, false);
        }
        return members.size();
    }

    /** Adds the outputs for a request that has been fetched. */
    void resolve(Request request, @Nullable Object[] row) throws InvalidValueException {
        String text = request.text;
        if (text != null && cache.overlaps(text)) {
            throw new InvalidValueException(text, "has rows in [" + table + "] that are valid at the same time")
                    .inField(String.join(", ", keyFields));
        }
        Version version = text == null ? null : Version.at(versions(text), request.time);
        Object first = version == null ? missed(request) : version.values[0];
        for (int i = 0; i < outputs.size(); i++) {
            Object value = i == 0 || version == null ? null : version.values[i];
            row[outputIndexes[i]] = RecordTypes.value(outputs.get(i).type(), i == 0 ? first : value);
        }
    }

    /** The first output of a request that has found nothing. */
    private @Nullable Object missed(Request request) throws InvalidValueException {
        List<Version> versions = request.text == null ? List.of() : versions(request.text);
        LocalDateTime end = versions.isEmpty() ? null : versions.getLast().to;
        if (end != null && !request.time.isBefore(end)) {
            Validity.refuseOpenEnd(end, () -> "A last version in [" + table + "]");
        }
        LookupSpec.Miss outcome = Arrays.stream(request.key).allMatch(Objects::isNull) ? nullKey : miss;
        if (outcome == LookupSpec.Miss.NULL || outcome == LookupSpec.Miss.UNKNOWN) {
            return outcome == LookupSpec.Miss.NULL ? null : unknownKey;
        }
        if (request.text == null) {
            throw new InvalidValueException("key " + keyFields + " holds a null, so it is not in [" + table + "]");
        }
        String problem = request.time.equals(LocalDateTime.MAX)
                ? "has no current version in [" + table + "]"
                : "has no version in [" + table + "] at " + request.time;
        throw new InvalidValueException(request.text, versions.isEmpty() ? "is not in [" + table + "]" : problem)
                .inField(String.join(", ", keyFields));
    }

    /** A key that was closed is known not to exist, so only the time before its first version is inferred. */
    private boolean precedesHistory(Request request) {
        LocalDateTime first = cache.firstStart(Objects.requireNonNull(request.text));
        return inferred != null
                && !request.time.isBefore(inferred.start())
                && (first == null || request.time.isBefore(first));
    }

    private List<Version> versions(String key) {
        return Objects.requireNonNull(cache.get(key));
    }

    private static Map<String, @Nullable Object[]> keys(List<Request> requests, Predicate<Request> wanted) {
        Map<String, @Nullable Object[]> keys = new LinkedHashMap<>();
        for (Request request : requests) {
            if (request.text != null && wanted.test(request)) {
                keys.putIfAbsent(request.text, request.key);
            }
        }
        return keys;
    }

    private Object unknownKey(ZoneId zone) {
        try {
            return outputs.getFirst().type().converter(zone).convert(spec.unknownKey());
        } catch (InvalidValueException e) {
            throw new SetupException(
                    "The unknown key of lookup [" + spec.name() + "] does not fit its first output: " + e.reason());
        }
    }

    private static @Nullable Object convert(RecordCursor records, int field, ColumnType.Converter converter)
            throws InvalidValueException {
        Object value = records.get(field);
        try {
            return value == null ? null : converter.convert(value);
        } catch (InvalidValueException e) {
            throw e.inField(records.fieldNames().get(field));
        }
    }
}
