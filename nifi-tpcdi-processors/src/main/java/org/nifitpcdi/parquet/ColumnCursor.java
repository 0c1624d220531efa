package org.nifitpcdi.parquet;

import java.util.Objects;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;

/** Walks one column's values, and decodes each entry of its dictionary once. */
final class ColumnCursor extends PrimitiveConverter {
    private final ColumnDescriptor descriptor;
    private final Decoding.Decoder decoder;
    private @Nullable Object[] decoded = new Object[0];
    private @Nullable Dictionary dictionary;
    private @Nullable Object stored;
    private int entry;
    private long remaining;

    @SuppressWarnings("NullAway.Init") // Each row group binds it before its first value.
    private ColumnReader column;

    ColumnCursor(ColumnDescriptor descriptor, Decoding.Decoder decoder) {
        this.descriptor = descriptor;
        this.decoder = decoder;
    }

    void bind(PageReader pages, @Nullable ParsedVersion writer) {
        remaining = pages.getTotalValueCount();
        column = new ColumnReaderImpl(descriptor, pages, this, writer);
    }

    int definition() {
        return column.getCurrentDefinitionLevel();
    }

    int repetition() {
        return column.getCurrentRepetitionLevel();
    }

    boolean isExhausted() {
        return remaining == 0;
    }

    /** Moves on from a place that has no value, or whose value has been taken. */
    void advance() {
        if (remaining-- == 0) {
            throw new ParquetDecodingException("a column has fewer values than its row group has rows");
        }
        column.consume();
    }

    Object take() throws InvalidValueException {
        stored = null;
        column.writeCurrentValueToConverter();
        Object value = stored == null ? fromDictionary() : decoder.decode(stored);
        advance();
        return value;
    }

    private Object fromDictionary() throws InvalidValueException {
        Object value = decoded[entry];
        if (value == null) {
            Dictionary entries = Objects.requireNonNull(dictionary);
            value = decoder.decode(
                    switch (descriptor.getPrimitiveType().getPrimitiveTypeName()) {
                        case INT32 -> entries.decodeToInt(entry);
                        case INT64 -> entries.decodeToLong(entry);
                        case FLOAT -> entries.decodeToFloat(entry);
                        case DOUBLE -> entries.decodeToDouble(entry);
                        case BOOLEAN -> entries.decodeToBoolean(entry);
                        case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> entries.decodeToBinary(entry);
                    });
            decoded[entry] = value;
        }
        return value;
    }

    @Override
    public boolean hasDictionarySupport() {
        return true;
    }

    @Override
    public void setDictionary(Dictionary entries) {
        dictionary = entries;
        decoded = new Object[entries.getMaxId() + 1];
    }

    @Override
    public void addValueFromDictionary(int id) {
        entry = id;
    }

    @Override
    public void addBinary(Binary value) {
        stored = value;
    }

    @Override
    public void addBoolean(boolean value) {
        stored = value;
    }

    @Override
    public void addDouble(double value) {
        stored = value;
    }

    @Override
    public void addFloat(float value) {
        stored = value;
    }

    @Override
    public void addInt(int value) {
        stored = value;
    }

    @Override
    public void addLong(long value) {
        stored = value;
    }
}
