package org.nifitpcdi.format;

import org.apache.nifi.components.DescribedValue;
import org.nifitpcdi.record.Names;

/** What a reader does with input that no field takes. */
enum Unmatched implements DescribedValue {
    FAIL("The file is refused, so that no data is lost unnoticed."),
    IGNORE("It is left out of the records.");

    private final String description;

    Unmatched(String description) {
        this.description = description;
    }

    @Override
    public String getValue() {
        return Names.fold(name());
    }

    @Override
    public String getDisplayName() {
        return getValue();
    }

    @Override
    public String getDescription() {
        return description;
    }
}
