package org.nifitpcdi.history;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The starts of keys under which a change log files its traces: the whole key, or one of a few lengths. */
public final class KeyPrefixes {
    /** An index limits the length of a key's text. */
    static final int KEY_LENGTH = 200;

    private static final int FEWEST_SHARING = 12;
    private static final int MOST_SHARING = 500;

    private final BitSet lengths;

    /** Takes the lengths that the log has used, and adds to them. */
    KeyPrefixes(BitSet lengths) {
        this.lengths = lengths;
    }

    /** A key's text as the log has it: on one line, and replaced by its hash if it is long. */
    public static String logged(String key) {
        String line = key.replace("\n", "\\n");
        if (line.length() <= KEY_LENGTH) {
            return line;
        }
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(key.getBytes(StandardCharsets.UTF_8));
            return "\\#" + HexFormat.of().formatHex(hash);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** All under which a key may be filed. */
    List<String> of(String key) {
        List<String> prefixes = new ArrayList<>(List.of(key));
        lengths.stream().filter(length -> length < key.length()).forEach(length -> prefixes.add(prefix(key, length)));
        return prefixes;
    }

    /** Files items, which are in order of key, by their whole keys or, if they may share, by prefix. */
    <T> Map<String, List<T>> group(List<T> items, Function<T, String> key, boolean share) {
        int length = share ? sharedLength(items.stream().map(key).toList()) : 0;
        Map<String, List<T>> groups = new LinkedHashMap<>();
        items.forEach(item -> groups.computeIfAbsent(
                        length == 0 ? key.apply(item) : prefix(key.apply(item), length), ignored -> new ArrayList<>())
                .add(item));
        if (length == 0) {
            return groups;
        }
        lengths.set(length);
        for (String crowded : groups.keySet().stream()
                .filter(prefix -> Objects.requireNonNull(groups.get(prefix)).size() > MOST_SHARING)
                .toList()) {
            groups.putAll(group(Objects.requireNonNull(groups.remove(crowded)), key, false));
        }
        return groups;
    }

    /** The greatest length at which enough neighbours start alike, on average; 0 if there is none. */
    private static int sharedLength(List<String> keys) {
        int[] parting = new int[KEY_LENGTH + 1];
        for (int i = 1; i < keys.size(); i++) {
            String one = keys.get(i - 1);
            String other = keys.get(i);
            int common = 0;
            while (common < Math.min(one.length(), other.length()) && one.charAt(common) == other.charAt(common)) {
                common++;
            }
            parting[common]++;
        }
        int length = 0;
        for (int groups = 1 + parting[0];
                length < KEY_LENGTH && groups * FEWEST_SHARING <= keys.size();
                groups += parting[length]) {
            length++;
        }
        return length;
    }

    /** Never splits a character. */
    private static String prefix(String key, int length) {
        return length >= key.length()
                ? key
                : key.substring(0, Character.isLowSurrogate(key.charAt(length)) ? length + 1 : length);
    }
}
