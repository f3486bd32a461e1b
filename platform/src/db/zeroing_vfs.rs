//! A layer under SQLite that zeroes the unused middle of each leaf page as it goes into the database file.
//!
//! `secure_delete` zeroes a row where it is. But when SQLite has moved rows between pages, it leaves their earlier copies
//! in that unused space, so about one erased message in a hundred would stay readable. No setting prevents that, and
//! `VACUUM` would keep writers out for as long as the file is large.

#![expect(unsafe_code, reason = "SQLite takes a file system only as a table of C functions")]

use std::{
    ffi::{CStr, c_char, c_int, c_void},
    ops::Range,
    ptr, slice,
    sync::{LazyLock, OnceLock},
};

use libsqlite3_sys::{
    SQLITE_OK, SQLITE_OPEN_MAIN_DB, sqlite3_file, sqlite3_io_methods, sqlite3_vfs, sqlite3_vfs_find,
    sqlite3_vfs_register,
};

const NAME: &CStr = c"albumd";

// The first byte of a page that holds an index's keys or a table's rows, in SQLite's file format.
const INDEX_LEAF: u8 = 10;
const TABLE_LEAF: u8 = 13;

/// Some other pages begin with a page's number. Up to this count, which is 687 GB, none begins like a leaf.
///
/// An index's inner pages cannot be told from those, so they are left alone.
pub(super) const MOST_PAGES: u32 = u32::from_be_bytes([INDEX_LEAF, 0, 0, 0]) - 1;

/// The functions that the system's own layer gives every database file, and a copy with [`write`] in it.
static METHODS: OnceLock<[sqlite3_io_methods; 2]> = OnceLock::new();

/// The name under which connections find the layer.
pub(super) fn registered() -> &'static str {
    // SAFETY: the system's layer lives for ever, and so does this copy of it, which is registered once.
    static RESULT: LazyLock<c_int> = LazyLock::new(|| unsafe {
        let layer = sqlite3_vfs { zName: NAME.as_ptr(), xOpen: Some(open), ..*sqlite3_vfs_find(ptr::null()) };
        sqlite3_vfs_register(Box::leak(Box::new(layer)), 0)
    });
    assert_eq!(*RESULT, SQLITE_OK, "SQLite is out of memory");
    NAME.to_str().expect("the name is ASCII")
}

unsafe extern "C" fn open(
    _: *mut sqlite3_vfs,
    path: *const c_char,
    file: *mut sqlite3_file,
    flags: c_int,
    granted_flags: *mut c_int,
) -> c_int {
    // SAFETY: the arguments are SQLite's own, and a file that has opened has its functions.
    unsafe {
        let system = sqlite3_vfs_find(ptr::null());
        let result = (*system).xOpen.expect("every layer opens files")(system, path, file, flags, granted_flags);
        if result == SQLITE_OK && flags & SQLITE_OPEN_MAIN_DB != 0 {
            let original = *(*file).pMethods;
            let [_, zeroing] =
                METHODS.get_or_init(|| [original, sqlite3_io_methods { xWrite: Some(write), ..original }]);
            (*file).pMethods = zeroing;
        }
        result
    }
}

unsafe extern "C" fn write(file: *mut sqlite3_file, page: *const c_void, length: c_int, offset: i64) -> c_int {
    // SAFETY: SQLite passes `length` readable bytes.
    let mut page = unsafe { slice::from_raw_parts(page.cast::<u8>(), length as usize) }.to_vec();
    if let Some(unused) = unused_space(&page).and_then(|range| page.get_mut(range)) {
        unused.fill(0);
    }
    let original = METHODS.get().and_then(|[original, _]| original.xWrite).expect("the file was opened here");
    // SAFETY: the file is one of the system's layer, and the copy has the same length.
    unsafe { original(file, page.as_ptr().cast(), length, offset) }
}

/// A leaf has a header of eight bytes, then two bytes for each row, then unused space, and then the rows.
fn unused_space(page: &[u8]) -> Option<Range<usize>> {
    let &[INDEX_LEAF | TABLE_LEAF, _, _, rows_high, rows_low, start_high, start_low, _, ..] = page else { return None };
    let [rows, start] = [[rows_high, rows_low], [start_high, start_low]].map(u16::from_be_bytes).map(usize::from);
    Some(8 + 2 * rows..start)
}
