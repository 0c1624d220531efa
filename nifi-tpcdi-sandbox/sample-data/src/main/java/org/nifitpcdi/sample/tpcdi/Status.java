package org.nifitpcdi.sample.tpcdi;

/** The rows of StatusType.txt. */
enum Status {
    ACTV("Active"),
    CMPT("Completed"),
    CNCL("Canceled"),
    INAC("Inactive"),
    PNDG("Pending"),
    SBMT("Submitted");

    private final String title;

    Status(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }
}
