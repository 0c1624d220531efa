package org.nifitpcdi.record;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Field and column names as users type them. */
public final class Names {
    private Names() {}

    /** Two names that belong together, written {@code left=right}, or once when they are the same. */
    public record Pair(String left, String right) {}

    /** The form in which names are compared: without case and surrounding blanks. */
    public static String fold(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    /** Splits a comma-separated list. Null and blank text give no names. */
    public static List<String> split(@Nullable String list) {
        if (list == null) {
            return List.of();
        }
        return Arrays.stream(list.split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Splits a list such as {@code a=b, c}, where {@code c} stands for {@code c=c}. */
    public static List<Pair> pairs(@Nullable String list) {
        List<Pair> pairs = new ArrayList<>();
        for (String item : split(list)) {
            String[] sides = item.split("=", 2);
            pairs.add(new Pair(sides[0].strip(), sides[sides.length - 1].strip()));
        }
        return pairs;
    }

    /** The index of a field that must be there, found as by {@link #indexOf}. */
    public static int require(List<String> fields, String wanted) {
        int index = indexOf(fields, wanted);
        if (index < 0) {
            throw new IllegalArgumentException(
                    "The records have no field [" + wanted + "]; their fields are " + fields);
        }
        return index;
    }

    /**
     * Finds a name: the exact spelling if it is there, else the only one that differs in case or surrounding blanks.
     *
     * @return its index, or -1
     * @throws IllegalArgumentException if several names match equally well
     */
    public static int indexOf(List<String> names, String wanted) {
        int exact = names.indexOf(wanted);
        if (exact >= 0) {
            return exact;
        }
        String folded = fold(wanted);
        List<Integer> matches = IntStream.range(0, names.size())
                .filter(i -> fold(names.get(i)).equals(folded))
                .boxed()
                .toList();
        if (matches.size() > 1) {
            throw new IllegalArgumentException("Name [" + wanted + "] could mean any of "
                    + matches.stream().map(names::get).toList() + ": spell it exactly");
        }
        return matches.isEmpty() ? -1 : matches.getFirst();
    }
}
