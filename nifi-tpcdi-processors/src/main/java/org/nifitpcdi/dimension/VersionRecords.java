package org.nifitpcdi.dimension;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.ColumnType;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.RecordTypes;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.InvalidValueException;

/** Turns the entries of a {@link VersionLedger} into records, whose fields have the names of the dimension's columns. */
final class VersionRecords {
    private static final String ACTION = "version_action";
    private static final Pattern KEY_PART = Pattern.compile("\\G((?:[^\\\\|]++|\\\\.)*+)\\|", Pattern.DOTALL);

    private final DimensionLayout layout;
    private final Validity validity;
    private final String previousEnd;

    VersionRecords(DimensionLayout layout) {
        this.layout = layout;
        validity = layout.validity();
        previousEnd = "previous_" + validity.to().name();
    }

    RecordSchema schema() {
        List<RecordField> fields =
                new ArrayList<>(List.of(new RecordField(ACTION, RecordFieldType.STRING.getDataType())));
        Stream.of(
                        Stream.ofNullable(layout.surrogate()),
                        layout.key().stream(),
                        Stream.of(validity.from(), validity.to()))
                .flatMap(columns -> columns)
                .forEach(column -> fields.add(new RecordField(column.name(), RecordTypes.dataType(column.type()))));
        fields.add(
                new RecordField(previousEnd, RecordTypes.dataType(validity.to().type())));
        return new SimpleRecordSchema(fields);
    }

    /** The record for an entry, which has the ledger's own columns in their order. */
    Map<String, @Nullable Object> record(@Nullable Object[] entry) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put(ACTION, entry[1]);
        if (layout.surrogate() != null && entry[3] != null) {
            putKey(values, List.of(layout.surrogate()), String.valueOf(entry[3]));
        }
        putKey(values, layout.key(), String.valueOf(entry[2]));
        values.put(validity.from().name(), entry[4] == null ? null : time(entry[4]));
        values.put(validity.to().name(), time(entry[5]));
        values.put(previousEnd, "opened".equals(entry[1]) ? null : time(entry[6]));
        return values;
    }

    private @Nullable Object time(@Nullable Object time) {
        return RecordTypes.value(validity.to().type(), validity.stored((LocalDateTime) time));
    }

    /** Undoes {@link Values#keyText}. */
    private static void putKey(Map<String, @Nullable Object> values, List<Column> columns, String text) {
        List<String> parts = KEY_PART.matcher(text + "|")
                .results()
                .map(part -> part.group(1).replaceAll("\\\\(.)", "$1"))
                .toList();
        for (int i = 0; i < columns.size(); i++) {
            ColumnType type = columns.get(i).type();
            try {
                Object part = type.kind() == Kind.BINARY ? HexFormat.of().parseHex(parts.get(i)) : parts.get(i);
                values.put(
                        columns.get(i).name(),
                        RecordTypes.value(type, type.converter(ZoneOffset.UTC).convert(part)));
            } catch (InvalidValueException e) {
                throw new SetupException(
                        "Column [" + columns.get(i).name() + "] has changed since this load: " + e.reason());
            }
        }
    }
}
