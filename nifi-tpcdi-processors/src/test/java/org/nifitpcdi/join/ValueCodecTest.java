package org.nifitpcdi.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.nifitpcdi.record.RowReader;

class ValueCodecTest {
    @Property(seed = "1", tries = 100)
    void everyValueComesBackEqualAndOfItsClass(@ForAll Random random) {
        Instant instant = Instant.ofEpochSecond(random.nextInt() * 20L, random.nextInt(1_000_000_000));
        Object[] values = {
            RowReader.ABSENT,
            random.nextInt(),
            (short) random.nextInt(),
            (byte) random.nextInt(),
            (char) random.nextInt(),
            new BigInteger(100, random).negate(),
            "a\ud800b" + (char) random.nextInt(),
            Timestamp.from(instant),
            new java.sql.Date(instant.toEpochMilli()),
            new Time(random.nextInt()),
            java.util.Date.from(instant),
            instant.atOffset(ZoneOffset.ofHours(3)),
            instant.atZone(ZoneId.of("Asia/Tokyo")),
            new Byte[] {1, -1},
            new Object[] {null, new byte[] {2}},
            new MapRecord(
                    new SimpleRecordSchema(List.of(new RecordField("n", RecordFieldType.LONG.getDataType()))),
                    Map.of("n", random.nextLong()))
        };
        Object containers = Map.of("list", Arrays.asList(null, Map.of(1, random.nextFloat())));
        ValueCodec codec = new ValueCodec();

        Object[] copy = (Object[]) codec.unpack(codec.pack(values));

        assertThat(copy).isEqualTo(values);
        assertThat(Arrays.stream(copy).map(Object::getClass).toArray())
                .isEqualTo(Arrays.stream(values).map(Object::getClass).toArray());
        assertThat(codec.unpack(codec.pack(containers))).isEqualTo(containers);
    }
}
