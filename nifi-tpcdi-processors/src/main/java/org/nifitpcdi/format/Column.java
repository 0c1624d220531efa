package org.nifitpcdi.format;

import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;

/** Where a piece of text goes in the row, and how it becomes a value of its field's type. */
final class Column {
    private final RecordField field;
    private final int position;
    private final @Nullable ValueParser parser;

    /** {@code pattern} is the spelling of a date or time; null means ISO 8601. */
    Column(RecordField field, int position, @Nullable String pattern) {
        this.field = field;
        this.position = position;
        this.parser =
                field.getDataType().getFieldType() == RecordFieldType.STRING ? null : ValueParser.of(field, pattern);
    }

    String name() {
        return field.getFieldName();
    }

    int position() {
        return position;
    }

    @Nullable
    Object value(@Nullable String text) throws InvalidValueException {
        if (text == null) {
            return missing();
        }
        if (parser == null) {
            return text;
        }
        return text.isBlank() ? missing() : parser.parse(text);
    }

    private @Nullable Object missing() throws InvalidValueException {
        if (!field.isNullable() && field.getDefaultValue() == null) {
            throw new InvalidValueException("", "is empty, but the schema does not allow null");
        }
        return field.getDefaultValue();
    }
}
