//! A store for tests. Its clones share their contents, as tabs do.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use crate::{Store, StoreFailure};

#[derive(Clone, Default)]
pub struct Memory {
    texts: Arc<Mutex<BTreeMap<String, String>>>,
    full: Arc<AtomicBool>,
}

impl Memory {
    pub fn set_full(&self, full: bool) {
        self.full.store(full, Ordering::Relaxed);
    }
}

impl Store for Memory {
    fn keys(&self) -> Vec<String> {
        self.texts.lock().unwrap().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.texts.lock().unwrap().get(key).cloned()
    }

    fn put(&self, key: &str, text: Option<&str>) -> Result<(), StoreFailure> {
        let mut texts = self.texts.lock().unwrap();
        match text {
            Some(_) if self.full.load(Ordering::Relaxed) => return Err(StoreFailure::Full),
            Some(text) => texts.insert(key.into(), text.into()),
            None => texts.remove(key),
        };
        Ok(())
    }
}
