// Rust's panics are WebAssembly exceptions. Godot is built without exceptions, so its module lacks the three
// symbols that they need, and Impact's brings its own.

__asm__(".globl __cpp_exception\n"
        ".hidden __cpp_exception\n"
        ".tagtype __cpp_exception i32\n"
        "__cpp_exception:\n");

// The start of the Itanium ABI's _Unwind_Exception.
struct exception {
    unsigned long long class;
    void (*clean_up)(int reason, struct exception *exception);
};

enum { FOREIGN_EXCEPTION_CAUGHT = 1 };

int _Unwind_RaiseException(struct exception *exception) {
    __builtin_wasm_throw(0, exception);
}

void _Unwind_DeleteException(struct exception *exception) {
    if (exception->clean_up) {
        exception->clean_up(FOREIGN_EXCEPTION_CAUGHT, exception);
    }
}
