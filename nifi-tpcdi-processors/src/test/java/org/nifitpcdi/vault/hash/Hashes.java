package org.nifitpcdi.vault.hash;

import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.vault.hash.Scheme.Setting;

/** Single hashes without NiFi. A value that is refused gives the reason in place of the hash. */
record Hashes(Scheme scheme, ZoneId zone) {
    static Hashes of(Recipe recipe) {
        return of(recipe, recipe.algorithm());
    }

    static Hashes of(Recipe recipe, Algorithm algorithm) {
        return new Hashes(new Scheme(recipe, algorithm, Map.of()), ZoneOffset.UTC);
    }

    Hashes with(Setting setting, String value) {
        Map<Setting, String> settings = new HashMap<>(scheme.settings());
        settings.put(setting, value);
        return new Hashes(new Scheme(scheme.recipe(), scheme.algorithm(), settings), zone);
    }

    String key(Object... values) {
        String list =
                IntStream.range(0, values.length).mapToObj(i -> "part" + i).collect(Collectors.joining(","));
        return hash("key", list, values);
    }

    String hashdiff(String list, Object... values) {
        return hash("hashdiff", list, values);
    }

    String hash(String kind, String list, Object... values) {
        try {
            byte[] hash = new Hasher(HashSpec.parse(kind + ".hash", list), scheme, zone).hash(values);
            return hash == null ? null : HexFormat.of().formatHex(hash);
        } catch (InvalidValueException e) {
            return e.reason();
        }
    }

    String digest(String text) {
        return digest(text.getBytes(StandardCharsets.UTF_8));
    }

    String digest(byte[] bytes) {
        return HexFormat.of().formatHex(scheme.algorithm().newDigest().digest(bytes));
    }

    /** Fewer than {@code limit} of the pieces, or now and then null. */
    static String randomText(Random random, int limit, String... pieces) {
        List<String> choice = Arrays.asList(pieces);
        return random.nextInt(6) == 0
                ? null
                : random.ints(random.nextInt(limit), 0, choice.size())
                        .mapToObj(choice::get)
                        .collect(Collectors.joining());
    }
}
