package org.nifitpcdi.vault.hash;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.vault.hash.HashSpec.Kind;

/**
 * How one vault hashes: a recipe, and where that vault departs from its defaults. A combination that the recipe's own
 * tool cannot produce is refused, since no vault holds such hashes.
 */
public record Scheme(Recipe recipe, Algorithm algorithm, Map<Setting, String> settings) {
    /** A setting of the tool or the database that filled an existing vault. */
    public enum Setting {
        DELIMITER("Delimiter"),
        NULL_PLACEHOLDER("Null Placeholder"),
        UPPER_CASE("Upper Case"),
        DATABASE_LOCALE("Database Locale"),
        CHARACTER_SET("Character Set");

        private final String property;

        Setting(String property) {
            this.property = property;
        }

        public String property() {
            return property;
        }
    }

    public Scheme {
        for (Setting setting : settings.keySet()) {
            require(recipe.settings().contains(setting), recipe, "has no " + setting.property + ": leave it unset");
        }
        require(
                !recipe.isDatavault4dbt() || algorithm == Algorithm.MD5,
                recipe,
                "takes only MD5, since the package's SQL for other algorithms fails on PostgreSQL");
        if (recipe == Recipe.AUTOMATE_DV) {
            require(
                    algorithm != Algorithm.SHA_1,
                    recipe,
                    "has no SHA-1: on PostgreSQL the package stores MD5 when asked for it, so choose MD5");
            String upperCase = settings.getOrDefault(Setting.UPPER_CASE, "both");
            require(
                    upperCase.equals("both") || upperCase.equals("none"),
                    recipe,
                    "upper-cases keys and hashdiffs alike: set Upper Case to both or none");
        }
    }

    /** Refuses what the recipe cannot do for this hash. */
    public void check(HashSpec spec) {
        if (!spec.options().isEmpty() && !(recipe.isDatavault4dbt() && spec.kind() == Kind.HASHDIFF)) {
            throw spec.invalid("only a hashdiff of datavault4dbt takes options");
        }
        if (spec.options().getOrDefault(HashSpec.USE_RTRIM, false) && recipe == Recipe.DATAVAULT4DBT_1) {
            throw spec.invalid("datavault4dbt 1.18 has no use_rtrim on PostgreSQL");
        }
    }

    @Nullable
    String get(Setting setting) {
        return settings.get(setting);
    }

    boolean upperCases(Kind kind, boolean byDefault) {
        return switch (settings.getOrDefault(Setting.UPPER_CASE, "")) {
            case "both" -> true;
            case "keys" -> kind != Kind.HASHDIFF;
            case "hashdiffs" -> kind == Kind.HASHDIFF;
            case "none" -> false;
            default -> byDefault;
        };
    }

    Casing casing() {
        return Casing.valueOf(
                settings.getOrDefault(Setting.DATABASE_LOCALE, "libc").toUpperCase(Locale.ROOT));
    }

    Charset charset() {
        String name = get(Setting.CHARACTER_SET);
        return name == null ? StandardCharsets.UTF_8 : Charset.forName(name);
    }

    private static void require(boolean holds, Recipe recipe, String problem) {
        if (!holds) {
            throw new IllegalArgumentException("Recipe [" + recipe.id() + "] " + problem);
        }
    }
}
