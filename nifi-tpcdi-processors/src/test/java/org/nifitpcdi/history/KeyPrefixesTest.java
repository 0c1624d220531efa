package org.nifitpcdi.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeyPrefixesTest {
    private static final List<String> LETTERS = List.of("a", "b", "🐀", "🐁", " ", "\n");

    @Property(seed = "1", tries = 200)
    void everyKeyIsFiledOnceAndWhereASearchLooks(@ForAll Random random) {
        int letters = 2 + random.nextInt(LETTERS.size() - 1);
        List<String> keys = Stream.generate(() -> random.ints(random.nextInt(14), 0, letters)
                        .mapToObj(LETTERS::get)
                        .collect(Collectors.joining()))
                .limit(random.nextInt(3_000))
                .map(key -> KeyPrefixes.logged(key.repeat(random.nextInt(20) == 0 ? 40 : 1)))
                .distinct()
                .sorted()
                .toList();
        KeyPrefixes prefixes = new KeyPrefixes(new BitSet());

        Map<String, List<String>> groups = prefixes.group(keys, key -> key, true);

        assertThat(groups.values().stream().flatMap(List::stream).sorted().toList())
                .isEqualTo(keys);
        groups.forEach((prefix, group) -> {
            assertThat(StandardCharsets.UTF_8.newEncoder().canEncode(prefix)).isTrue();
            assertThat(group)
                    .allMatch(
                            key -> key.startsWith(prefix) && prefixes.of(key).contains(prefix) && !key.contains("\n"));
        });
    }
}
