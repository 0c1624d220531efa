package org.nifitpcdi.vault.hash;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.vault.hash.HashSpec.Input;
import org.nifitpcdi.vault.hash.HashSpec.Kind;

/** All hashes of a processor, checked against each other: keys, then links, then hashdiffs, each by name. */
public final class HashPlan {
    private final Scheme scheme;
    private final List<HashSpec> listed;
    private final List<String> outputs;

    /** Takes the dynamic properties. */
    public HashPlan(Scheme scheme, Map<String, String> properties) {
        this.scheme = scheme;
        listed = properties.entrySet().stream()
                .map(property -> HashSpec.parse(property.getKey(), property.getValue()))
                .sorted(Comparator.comparing(HashSpec::kind).thenComparing(HashSpec::output))
                .toList();
        if (listed.isEmpty()) {
            throw new IllegalArgumentException(
                    "There is nothing to hash: add a property such as key.customer_hk that lists its fields");
        }
        outputs = listed.stream().map(HashSpec::output).toList();
        Set<String> seen = new HashSet<>();
        for (HashSpec spec : listed) {
            if (!seen.add(Names.fold(spec.output()))) {
                throw spec.invalid("another property has the same output field");
            }
        }
        listed.forEach(this::check);
    }

    /** The names of the fields that the hashes go in. */
    public List<String> outputs() {
        return outputs;
    }

    Scheme scheme() {
        return scheme;
    }

    /** The hashes in the order of {@link #outputs}, with links as the recipe reads them. */
    List<HashSpec> hashes() {
        return listed.stream()
                .map(spec -> spec.kind() == Kind.LINK ? link(spec) : spec)
                .toList();
    }

    /** The index of the hash that an input names, or -1 if it names a field of the record. */
    int hashIndex(Input input) {
        return Names.indexOf(outputs, input.field());
    }

    private HashSpec link(HashSpec spec) {
        List<Input> inputs = new ArrayList<>();
        for (Input input : spec.inputs()) {
            int key = hashIndex(input);
            if (key >= 0 && scheme.recipe().linksBusinessKeys()) {
                inputs.addAll(listed.get(key).inputs());
            } else if (scheme.recipe() == Recipe.ORACLE && input.cast().equals(Cast.NONE)) {
                // A hub key that arrives as lower-case hex text is RAW in Oracle.
                inputs.add(new Input(input.column(), input.field(), Cast.BYTES));
            } else {
                inputs.add(input);
            }
        }
        return spec.withInputs(inputs);
    }

    private void check(HashSpec spec) {
        scheme.check(spec);
        Set<String> columns = new HashSet<>();
        for (Input input : spec.inputs()) {
            int hash = hashIndex(input);
            if (hash >= 0 && (spec.kind() != Kind.LINK || listed.get(hash).kind() != Kind.KEY)) {
                throw spec.invalid("[" + input.field() + "] is the output of "
                        + listed.get(hash).property() + ", but only a link can list an output, and only a key's");
            }
            if (hash >= 0 && !input.cast().equals(Cast.NONE)) {
                throw spec.invalid("[" + input.field() + "] is a key, which takes no type");
            }
            if (!columns.add(Casing.lower(input.column())) && scheme.recipe() == Recipe.CANONICAL) {
                throw spec.invalid("[" + input.column() + "] is listed twice");
            }
        }
    }
}
