package org.nifitpcdi.sandbox.cli;

import me.tongfei.progressbar.InteractiveConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.nifitpcdi.sandbox.watch.Progress;
import org.nifitpcdi.sandbox.watch.Report;

/** A bar with one step per phase. */
final class TerminalProgress implements Progress {
    private static final int WIDTH = 79;

    private final ProgressBar bar;

    TerminalProgress(String title, int phases) {
        bar = ProgressBar.builder()
                .setTaskName(title)
                .setInitialMax(phases)
                .setStyle(ProgressBarStyle.ASCII)
                .setConsumer(new InteractiveConsoleProgressBarConsumer(System.out, WIDTH))
                .hideEta()
                .continuousUpdate()
                .build();
    }

    @Override
    public void busy(String group) {
        bar.setExtraMessage(group);
    }

    @Override
    public void finished(Report phase) {
        bar.step().setExtraMessage("");
    }

    @Override
    public void close() {
        bar.close();
    }
}
