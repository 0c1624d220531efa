package org.nifitpcdi.vault.hash;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nifitpcdi.record.Names;

/**
 * One hash, as a dynamic property describes it.
 *
 * @param options those of datavault4dbt's hashdiff options that are given
 */
public record HashSpec(Kind kind, String output, List<Input> inputs, Map<String, Boolean> options) {
    static final String USE_TRIM = "use_trim";
    static final String USE_RTRIM = "use_rtrim";

    private static final Pattern NAME = Pattern.compile("(key|link|hashdiff)\\.(\\S(?:.*\\S)?)");
    private static final Pattern OPTION = Pattern.compile("(use_r?trim)\\s*[=:]\\s*(true|false)");
    private static final Pattern COMMA_OUTSIDE_BRACKETS = Pattern.compile(",(?!\\s*\\d+\\s*\\))");

    /** In the order in which hashes are computed. */
    enum Kind {
        KEY,
        LINK,
        HASHDIFF
    }

    /** An entry of the list: {@code [column=]field[::type]}. */
    record Input(String column, String field, Cast cast) {}

    /** Reads a property such as {@code key.customer_hk} with the value {@code region, number::numeric}. */
    public static HashSpec parse(String property, String value) {
        Matcher name = NAME.matcher(property);
        if (!name.matches()) {
            throw new IllegalArgumentException(
                    "Property [" + property + "] is not named key.<field>, link.<field> or hashdiff.<field>");
        }
        String[] clauses = value.split(";", -1);
        try {
            return new HashSpec(
                    Kind.valueOf(name.group(1).toUpperCase(Locale.ROOT)),
                    name.group(2),
                    inputs(clauses[0]),
                    options(Arrays.asList(clauses).subList(1, clauses.length)));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("Property [" + property + "]: " + e.getMessage(), e);
        }
    }

    /** The name of the property. */
    String property() {
        return Names.fold(kind.name()) + "." + output;
    }

    IllegalArgumentException invalid(String problem) {
        return new IllegalArgumentException("Property [" + property() + "]: " + problem);
    }

    HashSpec withInputs(List<Input> others) {
        return new HashSpec(kind, output, others, options);
    }

    private static List<Input> inputs(String list) {
        List<Input> inputs = new ArrayList<>();
        for (String entry : COMMA_OUTSIDE_BRACKETS.split(list, -1)) {
            String[] typed = entry.split("::", 2);
            List<Names.Pair> names = Names.pairs(typed[0]);
            if (names.size() != 1
                    || names.getFirst().left().isEmpty()
                    || names.getFirst().right().isEmpty()) {
                throw new IllegalArgumentException("entry [" + entry.strip() + "] is not [column=]field[::type]");
            }
            inputs.add(new Input(
                    names.getFirst().left(),
                    names.getFirst().right(),
                    typed.length == 1 ? Cast.NONE : Cast.parse(typed[1])));
        }
        return inputs;
    }

    private static Map<String, Boolean> options(List<String> clauses) {
        Map<String, Boolean> options = new HashMap<>();
        for (String clause : clauses) {
            Matcher option = OPTION.matcher(Names.fold(clause));
            if (!option.matches()) {
                throw new IllegalArgumentException(
                        "option [" + clause.strip() + "] is not use_trim or use_rtrim with =true or =false");
            }
            options.put(option.group(1), Boolean.valueOf(option.group(2)));
        }
        return options;
    }
}
