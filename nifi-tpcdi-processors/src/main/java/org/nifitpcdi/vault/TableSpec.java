package org.nifitpcdi.vault;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.record.Names;

/**
 * One table, as a dynamic property describes it.
 *
 * @param clauses each with fields on the left and columns on the right
 * @param optional whether a record without the table's key is passed over, rather than bad
 */
record TableSpec(TableKind kind, String name, Map<Clause, List<Names.Pair>> clauses, boolean optional) {
    /** Lets several properties load one hub or link. */
    private static final Pattern ROLE = Pattern.compile(" as \\S+\\s*$");

    /** Reads a property such as {@code hub.hub_customer} = {@code key: customer_hk; business key: customer_id}. */
    static TableSpec parse(String property, String value) {
        TableKind kind = kindOf(property);
        Map<Clause, List<Names.Pair>> clauses = new EnumMap<>(Clause.class);
        boolean optional = false;
        for (String part : value.split(";", -1)) {
            String[] sides = part.split(":", 2);
            if (Names.fold(part).equals("optional")) {
                optional = true;
            } else if (!part.isBlank()) {
                Clause clause = kind.clauses().stream()
                        .filter(known -> sides.length == 2 && known.toString().equals(Names.fold(sides[0])))
                        .findFirst()
                        .orElseThrow(() -> problem(
                                property,
                                "cannot have [" + part.strip() + "]. Its clauses are " + kind.clauses()
                                        + ", each followed by a colon, and optional, with semicolons between"));
                if (clauses.put(clause, entries(property, clause, sides[1])) != null) {
                    throw problem(property, "has [" + clause + "] twice");
                }
            }
        }
        for (Clause clause : kind.required()) {
            if (!clauses.containsKey(clause)) {
                throw problem(property, "needs a clause [" + clause + ": ...]");
            }
        }
        return new TableSpec(
                kind,
                ROLE.matcher(property.substring(kind.prefix().length()))
                        .replaceFirst("")
                        .strip(),
                clauses,
                optional);
    }

    List<Names.Pair> get(Clause clause) {
        return clauses.getOrDefault(clause, List.of());
    }

    /** What groups the table's rows. */
    Clause keyClause() {
        return kind == TableKind.EFFECTIVITY ? Clause.DRIVING_KEY : Clause.KEY;
    }

    /** The other clauses that fields fill, those first that tell one state from another. */
    List<Clause> valueClauses() {
        return clauses.keySet().stream()
                .filter(clause -> clause != keyClause() && clause != Clause.FLAG)
                .toList();
    }

    /** The column that says whether a link is active, or a key deleted; null if the table has none. */
    @Nullable
    String flag() {
        if (!kind.clauses().contains(Clause.FLAG)) {
            return null;
        }
        String usual = kind == TableKind.STATUS ? "is_deleted" : "is_active";
        return get(Clause.FLAG).isEmpty() ? usual : get(Clause.FLAG).getFirst().right();
    }

    private static TableKind kindOf(String property) {
        return Stream.of(TableKind.values())
                .filter(kind ->
                        property.startsWith(kind.prefix()) && !property.strip().equals(kind.prefix()))
                .findFirst()
                .orElseThrow(() -> problem(
                        property,
                        "must be a table's name after one of "
                                + Stream.of(TableKind.values())
                                        .map(TableKind::prefix)
                                        .toList()));
    }

    private static List<Names.Pair> entries(String property, Clause clause, String list) {
        List<Names.Pair> entries = Names.pairs(list);
        if (entries.isEmpty() || (clause.isSingle() && entries.size() > 1)) {
            throw problem(property, "needs " + (clause.isSingle() ? "one name" : "names") + " after [" + clause + ":]");
        }
        return entries;
    }

    private static SetupException problem(String property, String rest) {
        return new SetupException("Property [" + property + "] " + rest);
    }
}
