package org.nifitpcdi.spark;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.record.Record;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import scala.jdk.javaapi.CollectionConverters;

/** Converts between the containers of NiFi and of Spark. */
final class Values {
    private Values() {}

    /** A value from either side, in a form that compares by content. */
    static Object plain(Object value) {
        return switch (value) {
            case Record record -> plain(record.getValues());
            case Row row -> plain(row.toSeq());
            case byte[] bytes ->
                IntStream.range(0, bytes.length).mapToObj(i -> bytes[i]).toList();
            case Object[] items -> each(items, Values::plain);
            case scala.collection.Seq<?> items ->
                plain(CollectionConverters.asJava(items).toArray());
            case scala.collection.Map<?, ?> map -> plain(CollectionConverters.asJava(map));
            case Map<?, ?> map -> each(map, Values::plain);
            case java.sql.Date date -> date.toLocalDate();
            case null, default -> value;
        };
    }

    static Object forSpark(Object value) {
        return switch (value) {
            case Record record ->
                RowFactory.create(each(record.getValues(), Values::forSpark).toArray());
            case Object[] items -> each(items, Values::forSpark);
            case Map<?, ?> map -> each(map, Values::forSpark);
            case null, default -> value;
        };
    }

    private static List<Object> each(Object[] items, UnaryOperator<Object> conversion) {
        return Arrays.stream(items).map(conversion).toList();
    }

    private static Map<Object, Object> each(Map<?, ?> map, UnaryOperator<Object> conversion) {
        Map<Object, Object> converted = new HashMap<>();
        map.forEach((key, item) -> converted.put(key, conversion.apply(item)));
        return converted;
    }
}
