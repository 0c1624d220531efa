package org.nifitpcdi.format;

import org.apache.nifi.components.DescribedValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.Validator;
import org.apache.nifi.expression.ExpressionLanguageScope;

/** The properties that several readers have, and the shapes of the others. */
final class ReaderProperties {
    static final PropertyDescriptor CHARACTER_SET = text(
                    "Character Set",
                    "The encoding of a file that has no byte order mark. Bytes that it cannot decode are an error.")
            .required(true)
            .defaultValue("UTF-8")
            .build();

    static final PropertyDescriptor LINES_TO_SKIP = text(
                    "Lines to Skip", "How many lines at the top, such as a title, are not read. Blank lines count.")
            .required(true)
            .defaultValue("0")
            .build();

    private ReaderProperties() {}

    /** Text that describes the file, and so may come from the FlowFile's attributes. */
    static PropertyDescriptor.Builder text(String name, String description) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
                .addValidator(Validator.VALID);
    }

    /** True or false; false unless the caller sets another default. */
    static PropertyDescriptor.Builder flag(String name, String description) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .required(true)
                .allowableValues("true", "false")
                .defaultValue("false");
    }

    static <E extends Enum<E> & DescribedValue> PropertyDescriptor.Builder choice(
            String name, String description, E defaultValue) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .required(true)
                .allowableValues(defaultValue.getDeclaringClass())
                .defaultValue(defaultValue.getValue());
    }
}
