package org.nifitpcdi.record;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.nifi.serialization.record.Record;
import org.jspecify.annotations.Nullable;

/** JSON documents in one spelling, so that equal documents are equal texts: sorted keys, no blanks, no spare zeros. */
public final class Json {
    private static final ObjectReader READER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build()
            .readerFor(Object.class);

    private Json() {}

    /** Converts JSON text, or a number, boolean, record, map or array. */
    public static String toDocument(Object value) throws InvalidValueException {
        StringBuilder json = new StringBuilder();
        write(value instanceof String text ? parse(text) : value, json);
        return json.toString();
    }

    /** All numbers in a document. */
    public static List<BigDecimal> numbers(String document) throws InvalidValueException {
        return leaves(parse(document))
                .filter(Number.class::isInstance)
                .map(number -> new BigDecimal(number.toString()))
                .toList();
    }

    /** Appends the text as a JSON string. */
    public static void quote(String text, StringBuilder json) {
        JsonStringEncoder.getInstance().quoteAsString(text, json.append('"'));
        json.append('"');
    }

    private static Stream<Object> leaves(@Nullable Object node) {
        return switch (node) {
            case null -> Stream.empty();
            case Map<?, ?> map -> leaves(map.values());
            case Collection<?> items -> items.stream().flatMap(Json::leaves);
            default -> Stream.of(node);
        };
    }

    private static @Nullable Object parse(String text) throws InvalidValueException {
        try {
            return READER.readValue(text);
        } catch (JsonProcessingException | NumberFormatException e) {
            throw new InvalidValueException(text, "is not one JSON document with distinct keys");
        }
    }

    private static void write(@Nullable Object node, StringBuilder json) throws InvalidValueException {
        switch (node) {
            case null -> json.append("null");
            case Boolean flag -> json.append(flag);
            case Number number ->
                json.append(Numbers.toDecimal(number).stripTrailingZeros().toPlainString());
            case Record record -> write(record.toMap(), json);
            case Map<?, ?> map -> object(map, json);
            case Object[] items -> array(Arrays.asList(items), json);
            case Collection<?> items -> array(items, json);
            default -> quote(Texts.toText(node), json);
        }
    }

    private static void object(Map<?, ?> map, StringBuilder json) throws InvalidValueException {
        Map<String, @Nullable Object> sorted = new TreeMap<>();
        map.forEach((key, member) -> sorted.put(String.valueOf(key), member));
        json.append('{');
        String separator = "";
        for (Map.Entry<String, @Nullable Object> member : sorted.entrySet()) {
            quote(member.getKey(), json.append(separator));
            write(member.getValue(), json.append(':'));
            separator = ",";
        }
        json.append('}');
    }

    private static void array(Collection<?> items, StringBuilder json) throws InvalidValueException {
        json.append('[');
        String separator = "";
        for (Object item : items) {
            write(item, json.append(separator));
            separator = ",";
        }
        json.append(']');
    }
}
