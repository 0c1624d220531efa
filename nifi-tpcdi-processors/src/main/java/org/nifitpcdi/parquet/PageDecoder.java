package org.nifitpcdi.parquet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;

/**
 * Decodes one column of one row group, many places at a time, and each entry of its dictionary once. One loop per
 * encoding takes far fewer calls than parquet-java's column reader, whose decoders it uses.
 */
final class PageDecoder {
    private final ColumnDescriptor column;
    private final Decoding.Decoder decoder;
    private final PageReader pages;
    private final @Nullable ParsedVersion writer;
    private final @Nullable Dictionary dictionary;
    private final @Nullable Object[] entries;
    private @Nullable Page page;
    private int leftInPage;
    private boolean refused;

    /** The three streams of a page. {@code stored} gives the next value, unless the page has dictionary ids. */
    private record Page(
            ValuesReader repetitions,
            ValuesReader definitions,
            ValuesReader data,
            @Nullable Supplier<Object> stored,
            @Nullable ByteBuffer plainIntegers) {}

    PageDecoder(ColumnDescriptor column, Decoding.Decoder decoder, PageReader pages, @Nullable ParsedVersion writer) {
        this.column = column;
        this.decoder = decoder;
        this.pages = pages;
        this.writer = writer;
        DictionaryPage first = pages.readDictionaryPage();
        dictionary = first == null ? null : first.decode(column);
        entries = new Object[dictionary == null ? 0 : dictionary.getMaxId() + 1];
    }

    /** Fills the arrays from their start, and returns how far. Levels that are always 0 are left as they are. */
    int readLevels(int[] repetitions, int[] definitions) throws IOException {
        if (page == null || leftInPage == 0) {
            DataPage next = pages.readPage();
            leftInPage = next.getValueCount();
            page = next instanceof DataPageV1 old ? open(old) : open((DataPageV2) next);
        }
        int count = Math.min(leftInPage, definitions.length);
        leftInPage -= count;
        readLevels(page.repetitions(), column.getMaxRepetitionLevel(), repetitions, count);
        readLevels(page.definitions(), column.getMaxDefinitionLevel(), definitions, count);
        return count;
    }

    /**
     * Reads the values that go with the last levels. In place of one that cannot be decoded stands its {@link
     * InvalidValueException}.
     *
     * @return whether there may be such a one
     */
    boolean readValues(int[] definitions, int count, @Nullable Object[] values) {
        int defined = column.getMaxDefinitionLevel();
        Supplier<Object> stored = requireNonNull(page).stored();
        ValuesReader data = page.data();
        for (int i = 0; i < count; i++) {
            if (definitions[i] == defined) {
                values[i] = stored == null ? entry(data.readValueDictionaryId()) : decode(stored.get());
            } else {
                values[i] = null;
            }
        }
        return refused;
    }

    /** The same for an integer column, as stored. */
    void readNumbers(int[] definitions, int count, long[] numbers) {
        int defined = column.getMaxDefinitionLevel();
        boolean wide = primitive() == PrimitiveTypeName.INT64;
        ByteBuffer plain = requireNonNull(page).plainIntegers();
        ValuesReader data = page.data();
        for (int i = 0; i < count; i++) {
            if (definitions[i] != defined) {
                continue;
            }
            if (plain != null) {
                numbers[i] = wide ? plain.getLong() : plain.getInt();
            } else {
                numbers[i] = wide ? data.readLong() : data.readInteger();
            }
        }
    }

    private static void readLevels(ValuesReader source, int max, int[] levels, int count) {
        for (int i = 0; max > 0 && i < count; i++) {
            levels[i] = source.readInteger();
            if (levels[i] > max) {
                throw new ParquetDecodingException("a level is deeper than the schema");
            }
        }
    }

    private Object entry(int id) {
        Object value = entries[id];
        if (value == null) {
            Dictionary stored = requireDictionary();
            value = decode(
                    switch (primitive()) {
                        case INT32 -> stored.decodeToInt(id);
                        case INT64 -> stored.decodeToLong(id);
                        case FLOAT -> stored.decodeToFloat(id);
                        case DOUBLE -> stored.decodeToDouble(id);
                        case BOOLEAN -> stored.decodeToBoolean(id);
                        case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> stored.decodeToBinary(id);
                    });
            entries[id] = value;
        }
        return value;
    }

    private Object decode(Object stored) {
        try {
            return decoder.decode(stored);
        } catch (InvalidValueException e) {
            refused = true;
            return e;
        }
    }

    private Page open(DataPageV1 source) throws IOException {
        ByteBufferInputStream in = source.getBytes().toInputStream();
        ValuesReader repetitions = levels(source.getRlEncoding(), ValuesType.REPETITION_LEVEL, in);
        ValuesReader definitions = levels(source.getDlEncoding(), ValuesType.DEFINITION_LEVEL, in);
        return open(repetitions, definitions, source.getValueEncoding(), in);
    }

    private Page open(DataPageV2 source) throws IOException {
        return open(
                levels(Encoding.RLE, ValuesType.REPETITION_LEVEL, withLength(source.getRepetitionLevels())),
                levels(Encoding.RLE, ValuesType.DEFINITION_LEVEL, withLength(source.getDefinitionLevels())),
                source.getDataEncoding(),
                source.getData().toInputStream());
    }

    /** Version 2 has the length of its levels in the page's header, and version 1 in front of them. */
    private static ByteBufferInputStream withLength(BytesInput levels) throws IOException {
        return BytesInput.concat(BytesInput.fromInt(Math.toIntExact(levels.size())), levels)
                .toInputStream();
    }

    private ValuesReader levels(Encoding encoding, ValuesType kind, ByteBufferInputStream in) throws IOException {
        ValuesReader levels = encoding.getValuesReader(column, kind);
        levels.initFromPage(leftInPage, in);
        return levels;
    }

    private Page open(ValuesReader repetitions, ValuesReader definitions, Encoding encoding, ByteBufferInputStream in)
            throws IOException {
        if (encoding.usesDictionary()) {
            ValuesReader ids = encoding.getDictionaryBasedValuesReader(column, ValuesType.VALUES, requireDictionary());
            ids.initFromPage(leftInPage, in);
            return new Page(repetitions, definitions, ids, null, null);
        }
        ValuesReader data = encoding.getValuesReader(column, ValuesType.VALUES);
        if (encoding == Encoding.PLAIN && IntegerChunk.holds(column.getPrimitiveType())) {
            ByteBuffer bytes = in.slice(in.available()).order(ByteOrder.LITTLE_ENDIAN);
            return new Page(
                    repetitions,
                    definitions,
                    data,
                    primitive() == PrimitiveTypeName.INT32 ? bytes::getInt : bytes::getLong,
                    bytes);
        }
        data.initFromPage(leftInPage, in);
        if (page != null
                && data instanceof RequiresPreviousReader continued
                && CorruptDeltaByteArrays.requiresSequentialReads(writer, encoding)) {
            continued.setPreviousReader(page.data());
        }
        return new Page(
                repetitions,
                definitions,
                data,
                switch (primitive()) {
                    case INT32 -> data::readInteger;
                    case INT64 -> data::readLong;
                    case FLOAT -> data::readFloat;
                    case DOUBLE -> data::readDouble;
                    case BOOLEAN -> data::readBoolean;
                    case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> data::readBytes;
                },
                null);
    }

    private Dictionary requireDictionary() {
        if (dictionary == null) {
            throw new ParquetDecodingException("a page refers to a dictionary that is missing");
        }
        return dictionary;
    }

    private PrimitiveTypeName primitive() {
        return column.getPrimitiveType().getPrimitiveTypeName();
    }
}
