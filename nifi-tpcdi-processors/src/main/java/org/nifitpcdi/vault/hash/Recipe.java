package org.nifitpcdi.vault.hash;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.nifitpcdi.vault.hash.HashSpec.Kind;
import org.nifitpcdi.vault.hash.Rules.Rewrite;
import org.nifitpcdi.vault.hash.Rules.Step;
import org.nifitpcdi.vault.hash.Scheme.Setting;

/** The known ways from values to a hash. Each is only a choice of {@link Rules}. */
public enum Recipe {
    CANONICAL("canonical", TextForm.CANONICAL, Algorithm.SHA_256),
    AUTOMATE_DV("automate-dv-0.11", TextForm.POSTGRESQL, Algorithm.MD5),
    DATAVAULT4DBT_2("datavault4dbt-2.0", TextForm.POSTGRESQL, Algorithm.MD5),
    DATAVAULT4DBT_1("datavault4dbt-1.18", TextForm.POSTGRESQL, Algorithm.MD5),
    ORACLE("oracle-standard-hash", TextForm.ORACLE, Algorithm.SHA_1);

    private static final String DBT_DELIMITER = "||";
    private static final String DBT_NULL = "^^";

    private final String id;
    private final TextForm form;
    private final Algorithm algorithm;

    Recipe(String id, TextForm form, Algorithm algorithm) {
        this.id = id;
        this.form = form;
        this.algorithm = algorithm;
    }

    public static Recipe of(String id) {
        return Arrays.stream(values())
                .filter(recipe -> recipe.id.equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no recipe [" + id + "]"));
    }

    public String id() {
        return id;
    }

    /** The algorithm that applies unless another is chosen. */
    public Algorithm algorithm() {
        return algorithm;
    }

    TextForm form() {
        return form;
    }

    /** The dbt packages make a link's hash from the business keys of its hubs, and not from their hashes. */
    boolean linksBusinessKeys() {
        return form == TextForm.POSTGRESQL;
    }

    boolean isDatavault4dbt() {
        return this == DATAVAULT4DBT_1 || this == DATAVAULT4DBT_2;
    }

    /** What can differ between two vaults of this recipe. */
    Set<Setting> settings() {
        return switch (form) {
            case CANONICAL -> Set.of();
            case POSTGRESQL -> EnumSet.complementOf(EnumSet.of(Setting.CHARACTER_SET));
            case ORACLE -> EnumSet.of(Setting.DELIMITER, Setting.CHARACTER_SET);
        };
    }

    Rules rules(HashSpec spec, Scheme scheme) {
        return switch (this) {
            case CANONICAL -> canonical(spec.kind());
            case AUTOMATE_DV -> automateDv(spec, scheme);
            case DATAVAULT4DBT_2, DATAVAULT4DBT_1 -> datavault4dbt(spec, scheme);
            case ORACLE ->
                new Rules(
                        "",
                        List.of(),
                        "",
                        spec.kind() == Kind.LINK ? "" : requireNonNullElse(scheme.get(Setting.DELIMITER), "|"),
                        Set.of(Step.LONE_VALUE_AS_STORED));
        };
    }

    private static Rules canonical(Kind kind) {
        Set<Step> steps =
                switch (kind) {
                    case KEY -> Set.of(Step.UPPER_CASE_VALUES, Step.ALL_NULL_GIVES_NULL);
                    case LINK -> Set.of(Step.UPPER_CASE_VALUES, Step.EMPTY_IS_NULL, Step.ANY_NULL_GIVES_NULL);
                    case HASHDIFF -> Set.of(Step.SORT, Step.NAME);
                };
        List<Rewrite> escapes = List.of(Rewrite.all("\\", "\\\\"), Rewrite.all("|", "\\|"));
        return new Rules(kind == Kind.HASHDIFF ? "" : Trim.WHITE_SPACE, escapes, "", "|", steps);
    }

    private static Rules automateDv(HashSpec spec, Scheme scheme) {
        boolean hashdiff = spec.kind() == Kind.HASHDIFF;
        Set<Step> steps = EnumSet.of(Step.EMPTY_IS_NULL, hashdiff ? Step.SORT : Step.ALL_NULL_GIVES_NULL);
        include(steps, Step.UPPER_CASE_VALUES, scheme.upperCases(spec.kind(), true));
        include(steps, Step.CAST_TO_BYTEA, scheme.algorithm() == Algorithm.SHA_256);
        // A key of one column has no placeholder, so a value that looks like one is hashed.
        String nullText = !hashdiff && spec.inputs().size() == 1 ? "" : nullText(scheme);
        return new Rules(" ", List.of(), nullText, delimiter(scheme), steps);
    }

    private Rules datavault4dbt(HashSpec spec, Scheme scheme) {
        boolean hashdiff = spec.kind() == Kind.HASHDIFF;
        boolean old = this == DATAVAULT4DBT_1;
        Set<Step> steps = EnumSet.of(Step.QUOTE, Step.DROP_FIRST_BREAKS);
        include(steps, Step.UPPER_CASE_ALL, scheme.upperCases(spec.kind(), hashdiff == old));
        include(steps, Step.ALL_NULL_GIVES_ZEROS, !(old && hashdiff));
        include(steps, Step.TRIM_TRAILING_NULLS, spec.options().getOrDefault(HashSpec.USE_RTRIM, false));
        List<Rewrite> rewrites = old
                ? List.of(Rewrite.first("\\", "\\\\"), Rewrite.first("\"", "\\\""), Rewrite.all(nullText(scheme), "--"))
                : List.of(
                        Rewrite.first("\\", "\\\\"),
                        Rewrite.first("\"", "dv4dbt-quote-replacement"),
                        Rewrite.all(nullText(scheme), "dv4dbt-null-replacement"),
                        Rewrite.all(delimiter(scheme), "dv4dbt-concat-replacement"));
        return new Rules(
                spec.options().getOrDefault(HashSpec.USE_TRIM, !(old && hashdiff)) ? " " : "",
                rewrites,
                old && hashdiff ? "\"\"" : nullText(scheme),
                delimiter(scheme),
                steps);
    }

    private static String delimiter(Scheme scheme) {
        return requireNonNullElse(scheme.get(Setting.DELIMITER), DBT_DELIMITER);
    }

    private static String nullText(Scheme scheme) {
        return requireNonNullElse(scheme.get(Setting.NULL_PLACEHOLDER), DBT_NULL);
    }

    private static void include(Set<Step> steps, Step step, boolean wanted) {
        if (wanted) {
            steps.add(step);
        }
    }
}
