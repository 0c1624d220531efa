package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
import org.nifitpcdi.record.Weights;

/** Looks the records of one FlowFile up in one dimension, with one query for each batch that has new keys. */
final class Lookup {
    private static final long CACHE_BYTES = 32L << 20;

    private final LookupSpec spec;
    private final Table table;
    private final Policy policy;
    private final @Nullable Validity validity;
    private final List<ColumnType.Converter> converters;
    private final List<Column> outputs;
    private final VersionReader reader;
    private final Map<String, List<Version>> cache = new HashMap<>();
    private final Set<String> overlapping = new HashSet<>();
    private final Map<String, @Nullable Object[]> wanted = new HashMap<>();
    private long cachedBytes;
    private List<String> keyFields = List.of();
    private int[] keyIndexes = {};
    private int timeIndex = -1;

    /**
     * What the lookups of a processor share.
     *
     * @param missIsNull whether a miss leaves the outputs null, rather than making a bad record
     * @param nullKeyIsNull whether a key that is null in all its parts does so
     */
    record Policy(@Nullable String openEnd, ZoneId zone, boolean missIsNull, boolean nullKeyIsNull) {}

    /**
     * What one record asks for.
     *
     * @param key its text; null for no lookup
     * @param time null for the current version
     */
    record Request(@Nullable String key, @Nullable LocalDateTime time) {}

    Lookup(LookupSpec spec, Table table, Policy policy) {
        this.spec = spec;
        this.table = table;
        this.policy = policy;
        List<Column> columns = table.columns(spec.validity());
        if (columns.size() != 2 && (!columns.isEmpty() || spec.timeField() != null)) {
            throw new SetupException("The lookup in [" + table + "] needs two validity columns, or none and no time");
        }
        validity = columns.isEmpty()
                ? null
                : new Validity(columns.getFirst(), columns.getLast(), policy.openEnd, policy.zone);
        List<Column> key =
                table.columns(spec.keys().stream().map(Names.Pair::right).toList());
        converters =
                key.stream().map(column -> column.type().converter(policy.zone)).toList();
        outputs = table.columns(spec.outputs().stream().map(Names.Pair::right).toList());
        reader = new VersionReader(table, key, validity, outputs, null);
    }

    /** The fields that the lookup adds. */
    List<RecordField> outputFields() {
        return IntStream.range(0, outputs.size())
                .mapToObj(i -> new RecordField(
                        spec.outputs().get(i).left(),
                        RecordTypes.dataType(outputs.get(i).type())))
                .toList();
    }

    /** Finds the lookup's fields among those of the records. */
    void bind(List<String> fields) {
        keyIndexes = spec.keys().stream()
                .mapToInt(pair -> Names.require(fields, pair.left()))
                .toArray();
        keyFields = IntStream.of(keyIndexes).mapToObj(fields::get).toList();
        String time = spec.timeField();
        timeIndex = time == null ? -1 : Names.require(fields, time);
    }

    /** Notes what the current record needs from the next {@link #fetch}. */
    Request request(RecordCursor records) throws InvalidValueException {
        @Nullable Object[] key = new Object[keyFields.size()];
        int nulls = 0;
        for (int i = 0; i < key.length; i++) {
            key[i] = convert(records, keyIndexes[i], converters.get(i));
            nulls += key[i] == null ? 1 : 0;
        }
        if (nulls > 0) {
            if (policy.missIsNull || (policy.nullKeyIsNull && nulls == key.length)) {
                return new Request(null, null);
            }
            throw new InvalidValueException("key " + keyFields + " holds a null, so it is not in [" + table + "]");
        }
        LocalDateTime time = null;
        if (timeIndex >= 0 && validity != null) {
            time = (LocalDateTime) convert(records, timeIndex, validity::time);
            if (time == null) {
                throw new InvalidValueException("chooses the version, and is null")
                        .inField(records.fieldNames().get(timeIndex));
            }
        }
        String text = Values.keyText(key, key.length);
        wanted.putIfAbsent(text, key);
        return new Request(text, time);
    }

    /** Reads the versions of the keys that have been requested and are not known yet. */
    void fetch(Dialect database) throws SQLException {
        if (cachedBytes > CACHE_BYTES) {
            cache.clear();
            overlapping.clear();
            cachedBytes = 0;
        }
        wanted.keySet().removeIf(cache::containsKey);
        if (wanted.isEmpty()) {
            return;
        }
        Map<String, List<Version>> found = reader.read(database, new ArrayList<>(wanted.values()));
        for (String key : wanted.keySet()) {
            List<Version> versions = found.getOrDefault(key, List.of());
            cache.put(key, versions);
            if (VersionReader.overlap(versions)) {
                overlapping.add(key);
            }
            cachedBytes += Weights.of(key)
                    + versions.stream()
                            .mapToLong(version -> Weights.of(version.values) + Version.WEIGHT)
                            .sum();
        }
        wanted.clear();
    }

    /** Adds the outputs for a request that has been fetched. */
    void resolve(Request request, Map<String, @Nullable Object> values) throws InvalidValueException {
        Version version = request.key == null ? null : find(request.key, request.time);
        for (int i = 0; i < outputs.size(); i++) {
            values.put(
                    spec.outputs().get(i).left(),
                    version == null ? null : RecordTypes.value(outputs.get(i).type(), version.values[i]));
        }
    }

    private @Nullable Version find(String key, @Nullable LocalDateTime time) throws InvalidValueException {
        if (overlapping.contains(key)) {
            throw new InvalidValueException(key, "has rows in [" + table + "] that are valid at the same time")
                    .inField(String.join(", ", keyFields));
        }
        List<Version> versions = cache.getOrDefault(key, List.of());
        Version version = Version.at(versions, time == null ? LocalDateTime.MAX : time);
        if (version != null || policy.missIsNull) {
            return version;
        }
        String problem = time == null
                ? "has no current version in [" + table + "]; is Open End right?"
                : "has no version in [" + table + "] at " + time;
        throw new InvalidValueException(key, versions.isEmpty() ? "is not in [" + table + "]" : problem)
                .inField(String.join(", ", keyFields));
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
