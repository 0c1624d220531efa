package org.nifitpcdi.spill;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SorterTest {
    private record Item(long number, String text, double real, List<Object> values) {
        static Item random(Random random) {
            String text = random.ints(random.nextInt(3), 0, 4)
                    .mapToObj(i -> List.of("\0", "a", "é", "😀").get(i))
                    .collect(Collectors.joining());
            BigDecimal decimal =
                    new BigDecimal(new BigInteger(1 + random.nextInt(90), random).negate(), random.nextInt(40) - 20);
            Instant instant = Instant.ofEpochSecond(random.nextInt() * 20L, random.nextInt(1_000_000_000));
            LocalDateTime time = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
            return new Item(
                    List.of(Long.MIN_VALUE, -1L, 0L, Long.MAX_VALUE).get(random.nextInt(4)),
                    text,
                    random.nextGaussian(),
                    Arrays.asList(
                            null,
                            random.nextLong(),
                            text.repeat(random.nextInt(3_000)),
                            decimal,
                            random.nextFloat(),
                            random.nextDouble(),
                            random.nextBoolean(),
                            instant,
                            time,
                            time.toLocalDate(),
                            time.toLocalTime(),
                            new UUID(random.nextLong(), random.nextLong())));
        }
    }

    @Property(seed = "1", tries = 40)
    void givesAllValuesBackInOrderWhateverItsMemory(@ForAll Random random) throws IOException {
        List<Item> items = Stream.generate(() -> Item.random(random))
                .limit(random.nextInt(300))
                .toList();
        Packer packer = new Packer();
        try (Sorter sorter = new Sorter(1L << random.nextInt(24))) {
            for (Item item : items) {
                packer.orderBy(item.number);
                packer.orderBy(item.text);
                packer.orderBy(item.real);
                item.values.forEach(packer::value);
                sorter.add(packer.finish());
            }

            Sorter.Cursor sorted = sorter.sorted();

            for (Item item : items.stream()
                    .sorted(Comparator.comparingLong(Item::number)
                            .thenComparing(Item::text)
                            .thenComparingDouble(Item::real))
                    .toList()) {
                Unpacker unpacker = new Unpacker(sorted.next());
                item.values.forEach(value -> assertThat(unpacker.value()).isEqualTo(value));
            }
            assertThat(sorted.next()).isNull();
        }
    }
}
