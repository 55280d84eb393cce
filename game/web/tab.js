// What one tab keeps through a reload. Where the browser forbids storage, that is nothing.

export function recall(name) {
  try {
    return sessionStorage.getItem(`scree ${name}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(name, word) {
  try {
    sessionStorage.setItem(`scree ${name}`, word);
  } catch (error) {
    console.warn(error);
  }
}
