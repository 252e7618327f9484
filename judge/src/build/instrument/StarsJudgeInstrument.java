import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.locks.LockSupport;

/** Runs the class that is its argument, and records where that spends its time. `samples.rs` describes the record. */
final class StarsJudgeInstrument {
    private static final long PERIOD_NANOSECONDS = 4_000_000;
    private static final int MOST_FRAMES = 60;

    private static PrintStream record;

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        record = new PrintStream("stars-judge.record", "UTF-8");
        record.println("memory " + usedMemory());
        ThreadGroup programs = Thread.currentThread().getThreadGroup();
        Thread watcher = new Thread(() -> watch(programs));
        watcher.setDaemon(true);
        watcher.start();
        Method main = Class.forName(args[0]).getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException error) {
            // A single array that is too large fails before any sample is taken.
            if (error.getCause() instanceof OutOfMemoryError) {
                write(error.getCause().getStackTrace(), Runtime.getRuntime().maxMemory());
            }
        }
    }

    private static void watch(ThreadGroup programs) {
        Thread[] threads = new Thread[16];
        while (true) {
            LockSupport.parkNanos(PERIOD_NANOSECONDS);
            int count = programs.enumerate(threads);
            for (int i = 0; i < count; i++) {
                if (threads[i] != Thread.currentThread() && threads[i].getState() == Thread.State.RUNNABLE) {
                    write(threads[i].getStackTrace(), usedMemory());
                }
            }
        }
    }

    private static long usedMemory() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static void write(StackTraceElement[] stack, long memory) {
        StringBuilder text = new StringBuilder("Stack\n");
        for (int i = 0; i < Math.min(stack.length, MOST_FRAMES); i++) {
            text.append("  File \"").append(stack[i].getFileName()).append("\", line ").append(stack[i].getLineNumber());
            text.append(" in ").append(stack[i].getMethodName()).append('\n');
        }
        record.println(text.append("memory ").append(memory));
    }
}
