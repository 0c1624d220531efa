package org.nifitpcdi.sandbox.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/** The files that a flow loads. */
interface SourceData {
    /** Names the data for the user. Equal descriptions mean the same data. */
    String description();

    /** Returns the directory, once the files are in it. */
    Path prepare(WorkDir workDir) throws IOException, InterruptedException;

    /** Files that the user brings. */
    record Given(Path directory) implements SourceData {
        @Override
        public String description() {
            return directory.toString();
        }

        @Override
        public Path prepare(WorkDir workDir) {
            return directory;
        }
    }
}
